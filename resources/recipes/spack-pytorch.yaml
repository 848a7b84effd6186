format: 1
name: spack-pytorch
description: PyTorch and the ROCm under it, compiled by Spack for your GPUs. As in Spack's own CI, it lacks torch.distributed.
base: ubuntu:24.04
rocm:
  from: spack
  options:
    packagesTag: v2026.10.0
    specs:
      - py-torch@2.11 +rocm ~cuda ~distributed ^hip@7.2.3
      - py-pip
components:
  hip:
  pytorch:
