format: 1
name: spack-rocm-dev
description: ROCm's compiler, runtime, debugger, profiler and SMI tools, compiled by Spack.
base: ubuntu:24.04
rocm:
  from: spack
  options:
    specs:
      - llvm-amdgpu@7.2.3
      - hip@7.2.3
      - hsa-rocr-dev@7.2.3
      - rocm-cmake@7.2.3
      - rocminfo@7.2.3
      - rocm-gdb@7.2.3
      - rocprofiler-sdk@7.2.3
      - amdsmi@7.2.3
      - rocm-smi-lib@7.2.3
components:
  hip:
check:
  - rocgdb --version
  - rocprofv3 --help
  - {name: amd-smi lists the GPUs, run: amd-smi list, gpu: true}
