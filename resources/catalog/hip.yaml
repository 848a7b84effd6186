format: 1
name: hip
group: ROCm
description: The HIP compiler and runtime. Uses the base's ROCm if it has one, and the distribution's otherwise.
verified: Built and checked with Debian 12's ROCm 5.2.

packages:
  - unless: command -v hipcc || test -x /opt/rocm/bin/hipcc
    install: [hipcc, libamdhip64-dev, libhsakmt-dev, rocminfo]
env:
  PATH: $PATH:/opt/rocm/bin

# Every HIP compiler from ROCm 4.3 on knows gfx90a, and compiling for it needs no GPU.
check:
  - name: hipcc compiles a kernel for gfx90a
    run: |
      cd "$(mktemp -d)"
      echo '#include <hip/hip_runtime.h>' >kernel.hip
      echo '__global__ void twice(float* x) { x[threadIdx.x] *= 2; }' >>kernel.hip
      hipcc --offload-arch=gfx90a -c kernel.hip -o kernel.o
      test -s kernel.o
versionCommand: hipconfig --version | cut -d- -f1
warningCommand: |
  cd "$(mktemp -d)"
  echo '#include <hip/hip_runtime.h>' >empty.hip
  for target in {{targets}}; do
    hipcc --offload-arch="$target" -fsyntax-only empty.hip >/dev/null || unknown="$unknown $target"
  done
  [ -z "$unknown" ] || echo "The image's HIP compiler is too old for$unknown. To compile for those GPUs, use a base with a newer ROCm, such as rocm/dev-ubuntu-24.04."
