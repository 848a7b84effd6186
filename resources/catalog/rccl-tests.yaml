format: 1
name: rccl-tests
group: Benchmarks
description: Bandwidth and correctness tests of RCCL, such as all_reduce_perf. In /opt/rccl-tests.
docs: https://github.com/ROCm/rocm-systems/tree/develop/projects/rccl-tests
verified: read
verifiedNote: Never configured or compiled.
readAgainst:
  - repository: https://github.com/ROCm/rocm-systems
    commit: 00e0341a70f358b3644c973191628a1aba375dd1
    files: [projects/rccl-tests/CMakeLists.txt, projects/rccl-tests/src/CMakeLists.txt]
  - repository: https://github.com/ROCm/rocm-systems
    commit: 985d9e46172e8167f48501b0410890ec2b87bb39
    files: [projects/rccl-tests/toolchain-linux.cmake]
  - repository: https://github.com/ROCm/rocm-systems
    commit: 0027bd33e0a2765ed409a15819c72f7fa3cb269c
    files: [projects/rccl-tests/src/common.cu]
  - repository: https://github.com/ROCm/rocm-systems
    commit: 1f12770f78a910af49886af73785faf505c7482f
    files: [projects/rccl-tests/README.md]

source: https://github.com/ROCm/rocm-systems.git
versions: [develop, therock-10.1, therock-10.0]
submodules: false
folder: projects/rccl-tests
needs:
  hip: its kernels are compiled with ROCm's compiler
requires: {math: "it links to RCCL, which the component rccl can also supply"}
targets: [gfx906, gfx908, gfx90a, gfx942, gfx950, gfx1030, gfx1100, gfx1101, gfx1102, gfx1151, gfx1200, gfx1201, gfx1250]
options:
  mpi: {type: flag, default: false, help: "With Open MPI, for several processes or machines"}
  flags: {default: "", help: "More arguments for cmake, such as -DENABLE_DEVICE_API=ON"}

buildPackages:
  - {unless: command -v make && command -v c++, install: [build-essential]}
  - {unless: command -v cmake, install: [cmake]}
setUp:
  - >-
    command -v hipify-perl ||
    { echo "ERROR: The build of rccl-tests needs hipify-perl, which this ROCm lacks. Choose a base with all of ROCm's tools." >&2; false; }
build:
  - "[ ! -d projects/rccl-tests ] || cd projects/rccl-tests"
  - rocm=$(rockyard-tool rocm-path) version=$(rockyard-tool rocm-version || hipconfig --version)
  - export ROCM_PATH="$rocm" HIP_PLATFORM=amd
  - '[ -x "$rocm/bin/amdclang++" ] || export CXX="$rocm/bin/hipcc" CC=cc'
  # Left to search, it takes ROCm's RCCL first.
  - cmake -S . -B /tmp/build --no-warn-unused-cli -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX=/opt/rccl-tests
    -DROCM_PATH="$rocm" -DEXPLICIT_ROCM_VERSION="$version" -DGPU_TARGETS="$GPU_TARGETS" -DUSE_MPI={{option.mpi}}
    -DCMAKE_INSTALL_RPATH_USE_LINK_PATH=ON ${RCCL_ROOT:+"-DRCCL_DIR=$RCCL_ROOT/lib/cmake/rccl"} {{words.flags}}
  - cmake --build /tmp/build --parallel "$MAX_JOBS"
  - DESTDIR=/out cmake --install /tmp/build
env:
  PATH: /opt/rccl-tests/bin:$PATH

check:
  - name: all_reduce_perf starts with RCCL
    run: all_reduce_perf --help | grep USAGE
  - name: all_reduce_perf runs on a GPU
    run: all_reduce_perf --minbytes 1K --maxbytes 1K --ngpus 1
    gpu: true

variants:
  - when: {option.mpi: "true"}
    needs: {openmpi: it starts its processes with MPI}
  - when: {with.rccl: .*}
    needs: {rccl: it tests the recipe's RCCL}
    requires: {math: ""}
  # Without it, an MI300 is slow on these releases.
  - when: {rocm.version: '6\.[0-3]\..*'}
    env: {HSA_NO_SCRATCH_RECLAIM: "1"}
