format: 1
name: rccl
group: Communication
description: RCCL, the library for collective communication between GPUs, compiled for your targets. In /opt/rccl, in place of the one that ROCm has.
docs: https://github.com/ROCm/rocm-systems/tree/develop/projects/rccl
verified: read
verifiedNote: >-
  Never compiled: only Debian's old 5.4.3 has been configured. Not every release of ROCm is known to have a tag of RCCL.
  A PyTorch with a copy of RCCL in its own folder, as from pytorch.org, keeps that.
readAgainst:
  - repository: https://github.com/ROCm/rocm-systems
    commit: 007cb5ef7bb9c67e269aff0f85f416ddf6821c76
    files: [projects/rccl/CMakeLists.txt]
  - repository: https://github.com/ROCm/rocm-systems
    commit: 9938bbeafde683bfa07337d8022f53de52539f6c
    files: [projects/rccl/toolchain-linux.cmake]
  - repository: https://github.com/ROCm/rocm-systems
    commit: 1c9d0c8365f875e925f39138a63495e0eaefd7db
    files: [projects/rccl/cmake/Dependencies.cmake]
  - repository: https://github.com/ROCm/TheRock
    commit: 0066d39056e44816d8a43a1945922553940f525e
    files: [comm-libs/CMakeLists.txt]
  - repository: https://github.com/ROCm/TheRock
    commit: 0228b80ab7cc2154bd9e15574220959b786b46f5
    files: [build_tools/packaging/python/templates/rocm/src/rocm_sdk/__init__.py]

source: https://github.com/ROCm/rocm-systems.git
versions: [develop, therock-10.2, therock-10.1, therock-10.0, therock-7.14]
submodules: false
folder: projects/rccl
needs:
  hip: its kernels are compiled with ROCm's compiler
targets: [gfx906, gfx908, gfx90a, gfx942, gfx950, gfx1030, gfx1100, gfx1101, gfx1102, gfx1151, gfx1200, gfx1201, gfx1250]
options:
  flags: {default: "", help: "More arguments for cmake, such as -DFAULT_INJECTION=OFF"}

# It loads these when it finds a network adapter.
packages:
  - install: [libibverbs1, ibverbs-providers]
buildPackages:
  - {unless: command -v make && command -v c++, install: [build-essential]}
  - {unless: command -v cmake, install: [cmake]}
  - {unless: command -v python3, install: [python3]}
  # Some releases fetch fmt.
  - {unless: command -v git, install: [git, ca-certificates]}
  - {unless: test -d /opt/rocm/lib/rocm_sysdeps, install: [libdrm-dev]}
setUp:
  - >-
    command -v hipify-perl ||
    { echo "ERROR: RCCL's build needs hipify-perl, which this ROCm lacks. Choose a base with all of ROCm's tools." >&2; false; }
gigabytesPerJob: 4
build:
  - "[ ! -d projects/rccl ] || cd projects/rccl"
  - rocm=$(rockyard-tool rocm-path) version=$(rockyard-tool rocm-version || hipconfig --version)
  - export ROCM_PATH="$rocm" HIP_PLATFORM=amd
  - '[ -x "$rocm/bin/amdclang++" ] || export CXX="$rocm/bin/hipcc" CC=cc'
  # The headers of ROCm's wheels include its own copy of libdrm.
  - export CPATH="$rocm/lib/rocm_sysdeps/include${CPATH:+:$CPATH}"
  # Older releases take their targets as AMDGPU_TARGETS.
  - cmake -S . -B /tmp/build --no-warn-unused-cli -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX=/opt/rccl
    -DCMAKE_INSTALL_RPATH="$rocm/lib" -DROCM_PATH="$rocm" -DEXPLICIT_ROCM_VERSION="$version"
    -DGPU_TARGETS="$GPU_TARGETS" -DAMDGPU_TARGETS="$GPU_TARGETS"
    -DCMAKE_CXX_COMPILER_LAUNCHER="$CMAKE_HIP_COMPILER_LAUNCHER" -DBUILD_TESTS=OFF -DENABLE_MSCCLPP=OFF {{words.flags}}
  - cmake --build /tmp/build --parallel "$MAX_JOBS"
  - DESTDIR=/out cmake --install /tmp/build

env:
  LD_LIBRARY_PATH: /opt/rccl/lib:$LD_LIBRARY_PATH
  RCCL_ROOT: /opt/rccl
# ROCm's wheels load their own by its path, whatever the loader would find.
install:
  - rocm=$(rockyard-tool rocm-path)
  - |-
    for copy in "$rocm"/lib/librccl.so* "$rocm"/../_rocm_sdk_libraries*/lib/librccl.so*; do
      [ ! -f "$copy" ] || ln -s -f /opt/rccl/lib/librccl.so "$copy" || exit
    done

check:
  - name: A program links to RCCL and calls it
    run: |
      cd "$(mktemp -d)"
      echo 'extern "C" int ncclGetVersion(int*); int main() { int version = 0; return ncclGetVersion(&version) || !version; }' >version.cpp
      hipcc --offload-arch="$(echo {{targets}} | cut -d' ' -f1)" version.cpp -L/opt/rccl/lib -lrccl -o version
      ./version
versionCommand: >-
  awk '$1 == "#define" && $2 ~ /^NCCL_(MAJOR|MINOR|PATCH)$/ { printf "%s%s", dot, $3; dot = "." }' /opt/rccl/include/rccl/rccl.h

variants:
  # The default is the one that was released with the image's ROCm.
  - when: {rocm.version: '10\.2\.[0-9]+'}
    versions: [therock-10.2, develop]
  - when: {rocm.version: '10\.1\.[0-9]+'}
    versions: [therock-10.1, develop]
  - when: {rocm.version: '10\.0\.[0-9]+'}
    versions: [therock-10.0, develop]
  - when: {rocm.version: '7\.14\.[0-9]+'}
    versions: [therock-7.14, develop]
  - when: {rocm.version: '(6\.[0-9]|7\.[0-2])\.[0-9]+'}
    versions: ["", develop]
  # A release's archive has RCCL alone, and the repository much of ROCm.
  - when: {version: 'therock-[0-9.]+'}
    source: https://github.com/ROCm/rocm-systems/releases/download/{{version}}/rccl.tar.gz
    releases: {url: "https://github.com/ROCm/rocm-systems/releases", match: 'releases/tag/(therock-[0-9.]+)"'}
  # Up to ROCm 7.2 it has a repository of its own.
  - when: {version: ""}
    source: https://github.com/ROCm/rccl/archive/rocm-{{rocm.version}}.tar.gz
  - when: {version: 'rocm-[0-9.]+'}
    source: https://github.com/ROCm/rccl.git
  - when: {version: develop}
    note: This branch may need a newer ROCm than the image's. Its version can also be a release, such as therock-10.1 or rocm-7.2.0.
