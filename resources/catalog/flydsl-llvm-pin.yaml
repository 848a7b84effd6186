format: 1
name: flydsl-llvm-pin
group: Kernels
description: The few files of your FlyDSL that say which LLVM it needs and how to build it. They are not part of the final image.
docs: https://rocm.docs.amd.com/projects/FlyDSL/en/latest/installation.html
verified: stand-in
verifiedNote: With a FlyDSL commit that keeps its LLVM, and one that moves to another.
readAgainst:
  - repository: https://github.com/ROCm/FlyDSL
    commit: 7c52b5f4c9c3cfae81cde4116794c4a740e680a9
    files: [scripts/build_llvm.sh]
  - repository: https://github.com/ROCm/FlyDSL
    commit: 00c3f17851b4913fc9f26b321b1d717deebf1cd0
    files: [scripts/build_llvm.sh]

# Builders cache a copy by its content, so MLIR is compiled again only when these files change.
follows: flydsl
source: https://github.com/ROCm/FlyDSL.git
tagPrefix: v
versions: [v0.3.1]
submodules: false
buildOnly: true
compilerCache: false
build:
  - mkdir -p /out/opt/flydsl-llvm-pin
  - cp -r --parents scripts/build_llvm.sh thirdparty/llvm* /out/opt/flydsl-llvm-pin
