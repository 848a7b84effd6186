format: 1
name: spack
role: rocm
group: ROCm
description: ROCm compiled by Spack from the packages that you list, with a view at /opt/rocm.
docs: https://spack.readthedocs.io/en/latest/containers.html
verified: stand-in
verifiedNote: >-
  The stand-in checks spack.yaml and lays out a store and a view, but solves nothing. Whether the starters' specs
  concretize with this pair of Spack and package releases is unconfirmed: preview them first.

source: https://github.com/spack/spack.git
tagPrefix: v
versions: [1.2.2, 1.2.0, develop]
targets: [any]
note: Without a build cache that has your specs and GPUs, Spack compiles LLVM and all above it, which takes hours.
diskGigabytes: 100
options:
  specs: {type: list, default: [hip], help: "Packages with versions and variants, such as hipblas@7.2.3"}
  packagesSource: {default: "https://github.com/spack/spack-packages.git", help: The repository of Spack's packages}
  packagesTag: {default: v2026.06.0, help: "Its release, which decides the newest ROCm: 7.2.3 in v2026.06.0"}
  cache: {default: "", help: "A build cache's address. Its signing keys are trusted."}
  config: {type: list, help: "More lines for spack.yaml, as they stand under 'spack:'"}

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
  - bin/spack bootstrap now
  - bin/spack compiler find
  - mkdir -p /opt/spack-environment
  - printf '%s\n' {{spackYaml}} >/opt/spack-environment/spack.yaml
  - if [ -n {{option.cache}} ]; then bin/spack -e /opt/spack-environment buildcache keys --install --trust; fi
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
  # Spack gives the compiler a prefix of its own, and build systems look for it in ROCm's llvm folder.
  - >-
    if [ -e /opt/rocm/bin/clang ] && [ ! -e /opt/rocm/llvm ]; then
    ln -s "$(dirname "$(dirname "$(readlink -f /opt/rocm/bin/clang)")")" /opt/rocm/llvm; fi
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
  - name: Spack's view is in /opt/rocm
    run: ls /opt/rocm/* >/dev/null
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
  - when: {option.specs: ""}
    refuse:
      problem: Spack has no packages to install.
      advice: List them in its option 'specs', as in 'hipblas@7.2.3'.
