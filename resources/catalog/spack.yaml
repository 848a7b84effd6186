format: 1
name: spack
role: rocm
group: ROCm
description: ROCm compiled by Spack from the packages that you list, with a view at /opt/rocm.
docs: https://spack.readthedocs.io/en/latest/containers.html
verified: stand-in
verifiedNote: >-
  The stand-in checks spack.yaml and lays out a store and a view, but solves nothing. Whether the starters' specs
  concretize with their releases of Spack's packages is unconfirmed: preview them first.
readAgainst:
  - repository: https://github.com/spack/spack
    commit: 05ea2e11e69a539a15c43d9b28902c548cc67fe5
    files: [lib/spack/spack/cmd/repo.py, lib/spack/spack/cmd/buildcache.py, etc/spack/defaults/base/packages.yaml]
  - repository: https://github.com/spack/spack-packages
    commit: 0022f9272ea71b6e91b5e638c10baa6fb336cc52
    files: [repos/spack_repo/builtin/packages/llvm_amdgpu/package.py]
  - repository: https://github.com/spack/spack-packages
    commit: 00bb5ae56d80a9a09cfa5cbf123ec976844428d0
    files: [repos/spack_repo/builtin/packages/hip/package.py]
  - repository: https://github.com/spack/spack-packages
    commit: 00c4ee0e7b66384da507427cdb3148ace40bbfb5
    files: [repos/spack_repo/builtin/packages/mesa/package.py]
  - repository: https://github.com/spack/spack-packages
    commit: 0011d950e59d934a8a0b63b3b389ddbc088db4e3
    files: [repos/spack_repo/builtin/packages/py_torch/package.py]
  - repository: https://github.com/spack/spack-packages
    commit: 3a111db26892ff5db267bb58ca49f4c4a3aa4978
    files: [stacks/linux/x86/ml/spack.yaml]

source: https://github.com/spack/spack.git
tagPrefix: v
versions: [1.2.2, 1.2.0, develop]
targets: [any]
note: Without a build cache that has your specs and GPUs, Spack compiles LLVM and everything that depends on it, which takes hours.
diskGigabytes: 100
options:
  specs: {type: list, default: [hip], help: "Packages with versions and variants, such as hipblas@7.2.3"}
  packagesSource: {default: "https://github.com/spack/spack-packages.git", help: The repository of Spack's packages}
  packagesTag: {default: v2026.06.0, help: "The release of that repository, which decides the newest ROCm: 7.2.3 in v2026.06.0"}
  cache: {default: "", help: "A build cache's address. Its signing keys are trusted."}
  config: {type: list, help: "More lines for spack.yaml, as they appear under 'spack:'"}

# hipcc takes the C++ library's headers from the system.
packages:
  - unless: command -v g++
    install: [g++]
buildPackages:
  - install: [build-essential, bzip2, ca-certificates, file, gfortran, git, gnupg, patch, python3, unzip, xz-utils, zstd]
# Spack would take ccache's wrappers for the compilers.
compilerCache: false
buildEnv: {SPACK_PYTHON: /usr/bin/python3}
setUp:
  - >-
    if [ -e /opt/rocm ]; then
    echo "ERROR: The base has a ROCm in /opt/rocm, where Spack's view goes. Choose a plain base such as ubuntu:24.04." >&2;
    exit 1; fi
prepare:
  # Spack clones its packages once, at the release that the first command's settings name.
  - mkdir -p /opt/spack-environment
  - printf '%s\n' {{spackYaml}} >/opt/spack-environment/spack.yaml
  - bin/spack -e /opt/spack-environment repo update
  - bin/spack -e /opt/spack-environment bootstrap now
  - bin/spack -e /opt/spack-environment compiler find
  # From 1.2 on Spack asks before it trusts a key, and earlier ones lack the option that answers.
  - >-
    if [ -n {{option.cache}} ]; then
    answer=$(bin/spack -e /opt/spack-environment buildcache keys --help | grep -o -m 1 -e --yes-to-all);
    bin/spack -e /opt/spack-environment buildcache keys --install --trust $answer; fi
preview:
  - /src/bin/spack -e /opt/spack-environment concretize
build:
  # These name the view, which does not exist yet.
  - unset ROCM_PATH HIP_PATH HIP_CLANG_PATH HIP_DEVICE_LIB_PATH
  - bin/spack -e /opt/spack-environment concretize
  - bin/spack -e /opt/spack-environment install --fail-fast --show-log-on-error -j "$MAX_JOBS"
  - bin/spack -e /opt/spack-environment gc --yes-to-all
  # strip refuses scripts and leaves them as they are. Archives and GPU code need their symbols.
  - >-
    { find /opt/software -type f \( -perm /111 -o -name '*.so' -o -name '*.so.*' \)
    ! -name '*.[ao]' ! -name '*.co' ! -name '*.hsaco' -exec strip --strip-unneeded {} + 2>/dev/null || true; }
  # Spack gives the compiler a prefix of its own, and build systems look for it in ROCm's llvm folder. The view's
  # clang may be plain LLVM's, but only ROCm's has an amdclang.
  - >-
    if [ -e /opt/rocm/bin/amdclang ] && [ ! -e /opt/rocm/llvm ]; then
    ln -s "$(dirname "$(dirname "$(readlink -f /opt/rocm/bin/amdclang)")")" /opt/rocm/llvm; fi
  # From ROCm 7.1 on, the device libraries are installed among clang's own files.
  - >-
    for folder in /opt/rocm/llvm/lib/clang/*/lib/amdgcn; do
    [ -e /opt/rocm/llvm/amdgcn ] || [ ! -d "$folder" ] || ln -s "$(readlink -f "$folder")" /opt/rocm/llvm/amdgcn || exit; done
  # The view is a link to a hidden folder beside it.
  - mkdir -p /out/opt
  - mv /opt/software /opt/spack-environment $(find /opt -maxdepth 1 -name rocm -o -name '._rocm*') /out/opt
# The view also has Spack's own OpenSSL, ncurses and so on. The system's come first, here and in PATH.
install:
  - printf '%s\n' /opt/rocm/lib /opt/rocm/lib64 >/etc/ld.so.conf.d/zz-spack.conf
  - ldconfig
env:
  PATH: $PATH:/opt/rocm/bin
  ROCM_PATH: /opt/rocm
  HIP_PATH: /opt/rocm
  HIP_PLATFORM: amd
  HIP_CLANG_PATH: /opt/rocm/llvm/bin
  HIP_DEVICE_LIB_PATH: /opt/rocm/llvm/amdgcn/bitcode

check:
  - name: ROCm's compiler and the libraries of the specs load
    run: |
      cd "$(mktemp -d)"
      [ ! -e /opt/rocm/bin/amdclang ] || "$HIP_CLANG_PATH/clang" --version | grep AMD
      for spec in {{words.specs}}; do
        name=$(echo "$spec" | sed -E 's/[^a-z0-9-].*//; s/^hip$/amdhip64/; s/^miopen-hip$/MIOpen/')
        for library in /opt/rocm/lib/lib$name.so /opt/rocm/lib64/lib$name.so; do
          [ ! -e "$library" ] || set -- "$@" "$library"
        done
      done
      echo 'int main() {}' >load.cpp
      g++ load.cpp -Wl,--no-as-needed,--allow-shlib-undefined "$@" -o load
      ./load
versionCommand: rockyard-tool rocm-version

variants:
  - when: {option.specs: '(?ms).*^(hip|hipcub|(roc|hip)(fft|rand)|rocprim|rocthrust|rocprofiler-sdk|rccl)(?![\w-]).*'}
    provides: [hip]
  - when: {option.specs: '(?ms).*^((roc|hip)(blas|solver)|hipblaslt|miopen-hip|migraphx)(?![\w-]).*'}
    provides: [hip, math]
  # Only the view's Python sees its torch.
  - when: {option.specs: '(?ms).*^py-torch(?![\w-])[^\n]*\+rocm.*'}
    provides: [hip, math, torch]
    env: {PATH: /opt/rocm/bin:$PATH}
  - when:
      option.specs: '(?ms).*^py-torch(?![\w-]|@2\.[5-7]\b)[^\n]*\+rocm.*'
      option.packagesTag: 'v2025\.11\..*|v2026\.0[1-6]\..*'
    note: Spack's packages at {{option.packagesTag}} adapt PyTorch to ROCm only up to 2.7, so a newer one is likely to
      fail after hours of compiling. Set packagesTag to v2026.10.0 or later.
  - when: {option.specs: ""}
    refuse:
      problem: Spack has no packages to install.
      advice: List them in its option 'specs', as in 'hipblas@7.2.3'.
