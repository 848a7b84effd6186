format: 1
name: flydsl-mlir
group: Kernels
description: The LLVM and MLIR that a given FlyDSL commit pins, for building FlyDSL. Stays out of the image.
docs: https://rocm.docs.amd.com/projects/FlyDSL/en/latest/installation.html
verified: stand-in
verifiedNote: The stand-in fetches the pinned LLVM and compiles nothing. The disk figure is an estimate.

# FlyDSL's own script knows the LLVM commit and its patches. This version is apart from the component flydsl's, so
# that the build outlasts new FlyDSL commits.
source: https://github.com/ROCm/FlyDSL.git
tagPrefix: v
versions: [v0.3.1]
submodules: false
buildOnly: true
needs:
  hip: some FlyDSL releases build MLIR's ROCm runner
note: Compiling LLVM and MLIR takes about 30 minutes with 64 jobs. Later builds reuse it.
diskGigabytes: 30

buildPackages:
  - unless: command -v make && command -v c++
    install: [build-essential]
  - unless: command -v cmake
    install: [cmake]
  - unless: command -v ninja
    install: [ninja-build]
  - unless: command -v git
    install: [git, ca-certificates]
  - unless: command -v pip && test -f "$(python3 -c 'import sysconfig; print(sysconfig.get_path("include"))')/Python.h"
    install: [python3-pip, python3-dev]
buildEnv: {LLVM_INSTALL_DIR: /out/opt/flydsl-mlir}
build:
  - bash scripts/build_llvm.sh -j"$MAX_JOBS"
  - find thirdparty/llvm* -type f | LC_ALL=C sort | xargs sha256sum >"$LLVM_INSTALL_DIR/pins"
  # MLIR's Python bindings accept only the nanobind that they were built with.
  - python3 -m pip list --format=freeze | grep -E '^(nanobind|numpy|pybind11)==' >"$LLVM_INSTALL_DIR/requirements.txt"
  - rm -rf /llvm-project

variants:
  - when: {version: 'v?0\.3\.1', with.flydsl: .+}
    unless: {with.flydsl: 'v?0\.3\.1'}
    note: >-
      This is the MLIR of FlyDSL 0.3.1, and takes about 30 minutes with 64 jobs. If your FlyDSL pins another LLVM, its
      build stops. Give flydsl-mlir a tag or commit of FlyDSL that pins the same one.
