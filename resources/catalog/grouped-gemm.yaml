format: 1
name: grouped-gemm
extends: python-git
group: Kernels
description: Grouped matrix products for Megatron's mixtures of experts, from a ROCm fork.
docs: https://github.com/AMD-AGI/Primus/blob/main/.github/workflows/docker-release/Dockerfile.primus-v26.8
verified: stand-in
verifiedNote: The stand-in needs the submodule, the GPU targets and C++20. The tip of the branch was not read.

source: https://github.com/caaatch22/grouped_gemm.git
versions: [rocm]
needs:
  hip: its kernels are compiled with hipcc
  pytorch: it is a PyTorch extension
requires: {math: "PyTorch's headers include those of hipBLAS and hipSPARSE"}
targets: [any]

buildPackages:
  - {unless: command -v ninja, install: [ninja-build]}
# Without a value, setup.py asks a GPU what it is. A ROCm build uses the value for nothing else.
buildEnv: {TORCH_CUDA_ARCH_LIST: "9.0"}
# PyTorch 2.14's headers need C++20.
prepare:
  - sed -i 's/std=c++17/std=c++20/g' setup.py

distribution: grouped_gemm
check:
  - {name: grouped_gemm imports, run: "python3 -c 'import grouped_gemm'", gpu: true}
