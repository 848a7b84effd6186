format: 1
name: spack-pytorch
description: PyTorch and the ROCm under it, compiled by Spack for your GPUs.
base: ubuntu:24.04
rocm:
  from: spack
  options:
    specs:
      - py-torch +rocm ~cuda
      - py-pip
components:
  hip:
  pytorch:
