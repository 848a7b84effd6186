format: 1
name: hip
group: ROCm
description: The HIP compiler and runtime. Uses the image's ROCm if it has one, and the distribution's otherwise.
docs: https://rocm.docs.amd.com/projects/HIP/en/latest/install/install.html
verified: real
verifiedNote: With Debian 12's ROCm 5.2 and forky's hipcc 7.0. The layouts of AMD's images are stand-ins.

shared: true
provides: [hip]
prefers: [hip]
options:
  index: {default: "", help: "For a base whose ROCm wheels lack rocm[devel]: their index, if it is not AMD's"}

packages:
  - unless: command -v hipcc || test -x /opt/rocm/bin/hipcc || test -x /opt/rocm/core/bin/hipcc || command -v rocm-sdk
    install: [hipcc, libamdhip64-dev, rocminfo]
# Whatever the layout, build systems then find ROCm where they look first. Wheels keep their headers in rocm[devel],
# and old releases are only on the old indexes.
install:
  - |-
    if [ ! -e /opt/rocm ] && command -v rocm-sdk >/dev/null; then
      version=$(rockyard-tool rocm-version) && index={{option.index}} &&
      case $version in
        [0-9].*a*|10.0.*a*) usual=https://rocm.nightlies.amd.com/whl-multi-arch/;;
        *a*) usual=https://nightly.repo.amd.com/rocm/whl-next/;;
        [0-9].*) usual=https://repo.amd.com/rocm/whl-multi-arch/;;
        *) usual=https://stable.repo.amd.com/rocm/whl-next/;;
      esac &&
      { rockyard-tool version rocm-sdk-devel >/dev/null 2>&1 ||
        python3 -m pip install --no-cache-dir --index-url "${index:-$usual}" "rocm[devel]==$version"; } &&
      rockyard-tool version rocm-sdk-devel && rocm-sdk init && ln -s "$(rocm-sdk path --root)" /opt/rocm
    fi
  # A process that loads both the core and the devel copy of comgr aborts.
  - |-
    for copy in /opt/rocm/../_rocm_sdk_core/lib/libamd_comgr.so.*; do
      kept=$(readlink -f "/opt/rocm/lib/${copy##*/}") && [ -f "$kept" ] && [ -f "$copy" ] || continue
      [ "$kept" = "$(readlink -f "$copy")" ] || ln -s -f "$kept" "$copy"
    done
  - |-
    for part in bin include lib llvm; do
      [ -e "/opt/rocm/$part" ] || [ ! -e "/opt/rocm/core/$part" ] || ln -s "core/$part" "/opt/rocm/$part"
    done
env:
  PATH: $PATH:/opt/rocm/bin

# Compiling needs no GPU. Without targets it is for gfx90a, which every HIP compiler from ROCm 4.3 on knows.
check:
  - name: hipcc compiles and links a kernel
    run: |
      cd "$(mktemp -d)"
      echo '#include <hip/hip_runtime.h>' >kernel.hip
      echo '__global__ void twice(float* x) { x[threadIdx.x] *= 2; }' >>kernel.hip
      echo 'int main() { return 0; }' >>kernel.hip
      set -- {{targets}}
      for target in "${@:-gfx90a}"; do flags="$flags --offload-arch=$target"; done
      hipcc $flags kernel.hip -o kernel
      test -x kernel
# HIP has version numbers of its own, so ROCm's is the better answer.
versionCommand: rockyard-tool rocm-version || hipconfig --version | cut -d- -f1
