format: 1
name: hip
group: ROCm
description: The HIP compiler and runtime. Uses the image's ROCm if it has one, and the distribution's otherwise.
docs: https://rocm.docs.amd.com/projects/HIP/en/latest/install/install.html
verified: real
verifiedNote: With Debian 12's ROCm 5.2 and forky's hipcc 7.0. The layouts of AMD's images are stand-ins.
readAgainst:
  - repository: https://github.com/ROCm/TheRock
    commit: 026a862448f09bfecb233c953cb147b22bfdbf82
    files: [build_tools/packaging/python/templates/rocm/src/rocm_sdk/_devel.py]
  - repository: https://github.com/ROCm/TheRock
    commit: 143cb232e704181bc5f0b086e9321bfa248fdd80
    files: [build_tools/packaging/python/templates/rocm-sdk-core/src/rocm_sdk_core/_cli.py]
  - repository: https://github.com/ROCm/TheRock
    commit: 096202c6089e4d9afe27d88aada9b9828d1111ad
    files: [build_tools/_therock_utils/exe_stub_gen.py]
  - repository: https://github.com/llvm/llvm-project
    commit: 0282e8fa8ba072ca03eb708db25339c31061e55f
    files: [mlir/lib/Target/LLVM/ROCDL/Target.cpp]

shared: true
provides: [hip]
prefers: [hip]
options:
  index: {default: "", help: "A pip index that has rocm[devel]. It is needed only if the base image has ROCm wheels without a compiler, from an index that is not AMD's."}

packages:
  - unless: command -v hipcc || test -x /opt/rocm/bin/hipcc || test -x /opt/rocm/core/bin/hipcc || command -v rocm-sdk
    install: [hipcc, libamdhip64-dev, rocminfo]
# Whatever the layout, ROCm is then in /opt/rocm, where build systems look first.
install:
  # Wheels keep their headers in rocm[devel], and old releases are only on the old indexes.
  - |-
    if [ ! -d /opt/rocm/include ] && command -v rocm-sdk >/dev/null; then
      version=$(rockyard-tool rocm-version) && index={{option.index}} &&
      case $version in
        [0-9].*a*|10.0.*a*) usual=https://rocm.nightlies.amd.com/whl-multi-arch/;;
        *a*) usual=https://nightly.repo.amd.com/rocm/whl-next/;;
        [0-9].*) usual=https://repo.amd.com/rocm/whl-multi-arch/;;
        *) usual=https://stable.repo.amd.com/rocm/whl-next/;;
      esac &&
      { rockyard-tool version rocm-sdk-devel >/dev/null 2>&1 ||
        python3 -m pip install --no-cache-dir --index-url "${index:-$usual}" "rocm[devel]==$version"; } &&
      rockyard-tool version rocm-sdk-devel
    fi
  # rocm-sdk init makes hard links, and a hard link to a file of the base copies it into this layer. So it makes symbolic
  # ones here, and copies only programs, which look beside their real path. For a GPU's files rocm-sdk accepts no
  # symbolic link, but it does accept one to their folder.
  - |-
    if [ ! -d /opt/rocm/include ] && command -v rocm-sdk >/dev/null; then
      python3 -c 'if 1:
        import os, pathlib, runpy, shutil, sys
        folders = set()
        def link(path, target):
            if "/_rocm_sdk_devel" in str(target):
                return os.link(target, path)
            if {"bin", "libexec"} & {path.parent.name, path.parent.parent.name}:
                return shutil.copy2(target, path)
            path.symlink_to(target)
            if "/_rocm_sdk_libraries" in str(target):
                folders.add((path.parent, target.parent))
        pathlib.Path.hardlink_to, sys.argv[1:] = link, ["init"]
        runpy.run_module("rocm_sdk", run_name="__main__")
        for folder, original in sorted(folders, reverse=True):
            if not folder.is_symlink() and all(each.resolve() == original / each.name for each in folder.iterdir()):
                shutil.rmtree(folder)
                folder.symlink_to(original)' && rocm-sdk init
    fi
  - |-
    if [ -d /opt/rocm/core/include ]; then root=/opt/rocm/core
    elif [ -d /opt/rocm/include ]; then root=/opt/rocm
    elif command -v rocm-sdk >/dev/null; then root=$(rocm-sdk path --root)
    else root=$(readlink -f "$(command -v hipcc)") && root=${root%/bin/*}
    fi
  - '[ -e /opt/rocm ] || ln -s -f -n "$root" /opt/rocm'
  # MLIR, and so FlyDSL, looks for the linker and the device libraries in llvm and amdgcn.
  - |-
    for part in "$root"/* "$root"/.[!.]* /opt/rocm/lib/llvm /opt/rocm/llvm/amdgcn; do
      [ -e "/opt/rocm/${part##*/}" ] || [ ! -e "$part" ] || ln -s -f "$part" /opt/rocm/ || exit
    done
  # Debian keeps them elsewhere, and with ROCM_PATH set its clang too looks only there.
  - |-
    if [ "$root" = /usr ]; then
      llvm=$(env -u ROCM_PATH hipconfig -l | grep -o '^.*/llvm-[0-9]*')
      amdgcn=$(env -u ROCM_PATH hipcc '-###' --offload-arch=gfx90a -x hip -c /dev/null 2>&1 | grep -o -m 1 '/[^" ]*/amdgcn/' | head -n 1)
      { [ -e /usr/llvm ] || [ -z "$llvm" ] || ln -s "$llvm" /usr/llvm; } &&
      { [ -e /usr/amdgcn ] || [ -z "$amdgcn" ] || ln -s "$amdgcn" /usr/amdgcn; }
    fi
  # In wheels ld.lld is a stub, which in some releases can't find lld when MLIR starts it.
  - |-
    ! grep -q -s 'could not find path component' /opt/rocm/llvm/bin/ld.lld || ln -s -f lld /opt/rocm/llvm/bin/ld.lld
  # Where a base ran rocm-sdk init in a layer of its own, each library is two files. A process that loads both aborts,
  # as PyTorch does under rocprofv3.
  - |-
    core=$(readlink -f /opt/rocm/lib/../../_rocm_sdk_core/lib) || core=
    [ ! -d "$core" ] || find "$core" -type f -name '*.so*' | while read -r library; do
      path=/opt/rocm/lib${library#"$core"}
      for copy in "${path%.so*}".so*; do
        [ "$copy" -ef "$library" ] || ! cmp -s "$copy" "$library" || ln -s -f "$library" "$copy" || exit
      done
    done
  # Not every hipcc tells a program where the runtime is.
  - |-
    if [ -e /opt/rocm/lib/libamdhip64.so ] && ! ldconfig -p | grep -q libamdhip64; then
      echo /opt/rocm/lib >/etc/ld.so.conf.d/zz-rocm.conf && ldconfig -X
    fi
env:
  PATH: $PATH:/opt/rocm/bin
  ROCM_PATH: /opt/rocm
  ROCM_HOME: /opt/rocm

# The program loads the runtime and registers its kernel, which needs no GPU. Without targets it is for gfx90a, which
# every HIP compiler from ROCm 4.3 on knows.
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
      ./kernel
# HIP has version numbers of its own, so ROCm's is the better answer.
versionCommand: rockyard-tool rocm-version || hipconfig --version | cut -d- -f1
