format: 1
name: flydsl-mlir
group: Kernels
description: The LLVM and MLIR that your FlyDSL pins, for building it. It is not part of the final image.
docs: https://rocm.docs.amd.com/projects/FlyDSL/en/latest/installation.html
verified: stand-in
verifiedNote: The stand-in fetches the pinned LLVM and compiles nothing. The disk figure is an estimate.
readAgainst:
  - repository: https://github.com/ROCm/FlyDSL
    commit: 7c52b5f4c9c3cfae81cde4116794c4a740e680a9
    files: [scripts/build_llvm.sh]
  - repository: https://github.com/ROCm/FlyDSL
    commit: 00c3f17851b4913fc9f26b321b1d717deebf1cd0
    files: [scripts/build_llvm.sh]

buildOnly: true
needs:
  flydsl-llvm-pin: it has FlyDSL's own script for this
  hip: some FlyDSL releases build MLIR's ROCm runner
note: Compiling LLVM and MLIR takes about 30 minutes with 64 jobs. Later builds reuse it until FlyDSL pins another.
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
  - unless: command -v pip && rockyard-tool has-python-headers
    install: [python3-pip, python3-dev]
buildEnv: {LLVM_INSTALL_DIR: /out/opt/flydsl-mlir, HIP_PLATFORM: amd}
# MLIR takes only nanobind 2. Older scripts ask for any, and so keep this one. Newer ones name their own.
setUp:
  - python3 -m pip install nanobind==2.12.0
build:
  - cp -r /opt/flydsl-llvm-pin/. .
  - bash scripts/build_llvm.sh -j"$MAX_JOBS"
  # MLIR's Python bindings accept only the nanobind that they were built with.
  - python3 -m pip list --format=freeze | grep -E '^(nanobind|numpy|pybind11)==' >"$LLVM_INSTALL_DIR/requirements.txt"
  - rm -rf /llvm-project
