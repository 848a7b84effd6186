format: 1
name: spack-hipblas
description: hipBLAS and the ROCm under it, compiled by Spack for your GPUs.
base: ubuntu:24.04
rocm:
  from: spack
  options:
    specs:
      - hipblas@7.2.3
components:
  hip:
