format: 1
name: kernel-dev
description: ROCm PyTorch with aiter, FlyDSL and rocprofv3, for writing and tracing kernels. A vLLM base works too.
base: rocm/pytorch:rocm7.14_ubuntu24.04_py3.12_pytorch_release_2.12.0
components:
  aiter: main
  flydsl:
  rocprofv3:
launch: {debug: true}
