format: 1
name: therock
role: rocm
group: ROCm
description: ROCm built from source with TheRock, for your GPUs and with the components that you choose.
docs: https://github.com/ROCm/TheRock/blob/main/README.md#building-from-source
verified: stand-in
verifiedNote: The switches are those of the 10.x topology, and an older release ignores the ones that it lacks.
  The tags from therock-10.0 on were seen only in TheRock's sub-projects.
readAgainst:
  - repository: https://github.com/ROCm/TheRock
    commit: 0066d39056e44816d8a43a1945922553940f525e
    files: [CMakeLists.txt, BUILD_TOPOLOGY.toml]
  - repository: https://github.com/ROCm/TheRock
    commit: 056f05e72d9b2b4c1a8877a5617bd0b3cdbba857
    files: [cmake/therock_amdgpu_targets.cmake]
  - repository: https://github.com/ROCm/TheRock
    commit: 01bb6c2009eba1ae86890690d322ea12981bc243
    files: [profiler/CMakeLists.txt]
  - repository: https://github.com/ROCm/TheRock
    commit: 01c94fc27141e22fd2a7e5440f12429525d0d266
    files: [ml-libs/CMakeLists.txt]

source: https://github.com/ROCm/TheRock.git
tagPrefix: therock-
versions: ["7.14", "10.0", "7.13", main]
targets: [any]
note: Building ROCm takes hours and about 200 GB of disk, 30 GB of it for the sources. Wheels take minutes.
  What TheRock downloads without git or pip does not use the recipe's mirrors.
diskGigabytes: 200
options:
  components:
    default: [SOLVER, FFT, MIOPEN, RCCL]
    help: What to build. PyTorch and JAX need SOLVER, FFT, MIOPEN and RCCL.
    # From BUILD_TOPOLOGY.toml, and from the sub-projects' RUNTIME_DEPS where those ask for more. TheRock turns on the
    # third-party libraries that each one needs by itself.
    switches:
      Compiler:
        COMPILER: []
        HIPIFY: [COMPILER]
      Core:
        CORE_RUNTIME: [COMPILER]
        CORE_AMDSMI: [COMPILER]
        KPACK: []
        HIP_RUNTIME: [CORE_RUNTIME, KPACK]
        OCL_ICD: [CORE_RUNTIME]
        OCL_RUNTIME: [OCL_ICD]
        WSL_ROCDXG: [HIP_RUNTIME]
      Math:
        BLAS: [HIP_RUNTIME, CORE_AMDSMI, ROCPROFV3, HOST_BLAS]
        RAND: [HIP_RUNTIME]
        FFT: [RAND, ROCPROFV3, FFTW3]
        PRIM: [RAND]
        SPARSE: [BLAS, PRIM]
        SOLVER: [SPARSE, HOST_SUITE_SPARSE]
        ROCALUTION: [SPARSE]
        ROCWMMA: [BLAS]
        COMPOSABLE_KERNEL: [RAND, ROCPROFV3]
        HIPTENSOR: [COMPOSABLE_KERNEL]
        LIBHIPCXX: [HIP_RUNTIME]
        HIPTHREADS: [LIBHIPCXX]
      Host math:
        HOST_BLAS: []
        HOST_SUITE_SPARSE: [HOST_BLAS]
        FFTW3: []
      Machine learning:
        MIOPEN: [BLAS, COMPOSABLE_KERNEL, RAND]
        HIPDNN: [HIP_RUNTIME]
        MIOPENPROVIDER: [MIOPEN, HIPDNN_INTEGRATION_TESTS]
        HIPBLASLTPROVIDER: [BLAS, HIPDNN_INTEGRATION_TESTS]
        HIPKERNELPROVIDER: [HIPDNN_INTEGRATION_TESTS]
      Communication:
        RCCL: [HIP_RUNTIME, HIPIFY, ROCPROFV3, CORE_AMDSMI, ROCJITSU_HOTSWAP]
        ROCSHMEM: [HIP_RUNTIME]
      Media and vision:
        ROCDECODE: [HIP_RUNTIME]
        ROCJPEG: [HIP_RUNTIME]
        RPP: [HIP_RUNTIME]
      Storage:
        HIPFILE: [HIP_RUNTIME]
      Profilers:
        AQLPROFILE: [HIP_RUNTIME]
        ROCPROFV3: [HIP_RUNTIME, AQLPROFILE]
        ROCPROFILER_COMPUTE: [ROCPROFV3]
        ROCPROFSYS: [HIP_RUNTIME, ROCPROFV3, CORE_AMDSMI, HIPFILE]
        PROFILER_HUB: [CORE_RUNTIME]
        ROCTX: []
      Debuggers:
        AMD_DBGAPI: [COMPILER]
        ROCGDB: [AMD_DBGAPI]
        ROCR_DEBUG_AGENT: [AMD_DBGAPI, CORE_RUNTIME]
      Data center:
        RDC: [HIP_RUNTIME, ROCPROFV3, CORE_AMDSMI]
      Emulation:
        ROCJITSU: []
        ROCJITSU_HOTSWAP: [ROCJITSU]
        MIRAGE: []
      Tests and samples:
        CORE_RUNTIME_TESTS: [OCL_RUNTIME, CORE_AMDSMI]
        CORE_KFDTESTS: [CORE_RUNTIME]
        CORE_HIPTESTS: [HIP_RUNTIME]
        HIPDNN_INTEGRATION_TESTS: [HIPDNN, RAND]
        HIPDNN_SAMPLES: [MIOPENPROVIDER]
        ROCPROFILER_SYSTEMS_EXAMPLES: [ROCPROFSYS]
        ROCR_DEBUG_AGENT_TESTS: [ROCR_DEBUG_AGENT, HIP_RUNTIME]
  families:
    type: flag
    default: true
    help: Build for each GPU's whole family, such as gfx110X-all. Building only your GPU targets takes less time.
  tests: {type: flag, default: false, help: Build the components' test programs. Most of "Tests and samples" needs this.}
  flags: {default: "", help: "More arguments for cmake, such as -DTHEROCK_SPLIT_DEBUG_INFO=ON"}

packages:
  - unless: python3 -c "import ensurepip"
    install: [python3-venv]
  # hipcc takes the C++ library from GCC, and Triton compiles against Python's headers when it runs.
  - unless: command -v c++ && rockyard-tool has-python-headers
    install: [build-essential, python3-dev]
  - unless: test "$(ldconfig -p | grep -c -E 'lib(dw.so.1|gfortran.so.5|numa.so.1) ')" -ge 3
    install: [libdw1, libgfortran5, libnuma1]
env:
  VIRTUAL_ENV: /opt/venv
  ROCM_PATH: /opt/rocm
  ROCM_HOME: /opt/rocm
  HIP_PATH: /opt/rocm
  HIP_PLATFORM: amd
  HIP_DEVICE_LIB_PATH: /opt/rocm/lib/llvm/amdgcn/bitcode
  PATH: /opt/rocm/bin:/opt/rocm/lib/llvm/bin:/opt/venv/bin:$PATH
  LD_LIBRARY_PATH: /opt/rocm/lib:/opt/rocm/lib/llvm/lib:/opt/rocm/lib/host-math/lib:/opt/rocm/lib/rocm_sysdeps/lib:$LD_LIBRARY_PATH

buildPackages:
  - install: [automake, bison, ca-certificates, cmake, curl, flex, git, libtool, ninja-build, pkg-config, xxd, xz-utils]
  - unless: command -v gfortran && command -v makeinfo && test -f /usr/include/EGL/egl.h
    install: [gfortran, libegl1-mesa-dev, texinfo]
setUp:
  - >-
    if [ -e /opt/rocm ] || command -v rocm-sdk >/dev/null; then
    echo "ERROR: The base already has a ROCm. Take ROCm from the base, or use a base without one, such as ubuntu:24.04." >&2;
    exit 1; fi
  - >-
    for switch in {{words.components}}; do
    [ "$switch" != MIRAGE ] || command -v cargo ||
    { echo "ERROR: MIRAGE is written in Rust. Turn it off, or use a base with a recent cargo." >&2; exit 1; }; done
  - "{ test -x /opt/venv/bin/pip || python3 -m venv /opt/venv; }"
  # Ubuntu 22.04 has CMake 3.22.
  - >-
    if dpkg --compare-versions "$(cmake --version | sed -n '1s/.* //p')" lt 3.25; then
    python3 -m pip install --no-cache-dir 'cmake>=3.25,<4'; fi
  # Before 4.11, ccache mishandles compressed GPU code. Ubuntu 24.04 has 4.9.
  - curl -fsSL https://github.com/ccache/ccache/releases/download/v4.12.1/ccache-4.12.1-linux-x86_64.tar.xz |
    tar -xJf - --no-same-owner -C /usr/local/bin --strip-components=1 --wildcards '*/ccache'

# fetch_sources.py takes only the submodules that the build uses, and patches them.
submodules: false
sourcePackages:
  - unless: test -f dockerfiles/install_pinned_patchelf.sh
    install: [patchelf]
prepare:
  # CMake would say so too, but it runs only once all the sources are there.
  - >-
    for target in {{targets}}; do
    grep -q -r -w --include='*amdgpu_targets.cmake' "$target" cmake ||
    { echo "ERROR: This release of TheRock doesn't know $target. Choose another release, or leave that GPU out." >&2; exit 1; };
    done
  # patchelf up to 0.18.0 corrupts the libraries that newer releases split their GPU code from.
  - >-
    if [ -f dockerfiles/install_pinned_patchelf.sh ]; then
    (cd "$(mktemp -d)" && INSTALL_PREFIX=/usr/local bash /src/dockerfiles/install_pinned_patchelf.sh); fi
  - python3 -m pip install --no-cache-dir -r requirements.txt
  - python3 build_tools/fetch_sources.py --jobs 4

# The build makes its own compiler, which only TheRock's settings let ccache recognise.
compilerCache: false
gigabytesPerJob: 4
build:
  # These name the finished ROCm, and would send the new compiler to an empty folder.
  - unset ROCM_PATH ROCM_HOME HIP_PATH HIP_DEVICE_LIB_PATH
  - settings=$(python3 build_tools/setup_ccache.py)
  - eval "$settings"
  # The runtime and the profilers are built for the DIST targets, which follow from families but not from targets.
  - if {{option.families}}; then set -- -DTHEROCK_AMDGPU_FAMILIES={{families}};
    else set -- -DTHEROCK_AMDGPU_TARGETS={{targets.semicolons}} -DTHEROCK_DIST_AMDGPU_TARGETS={{targets.semicolons}}; fi
  - for switch in {{words.components}}; do set -- "$@" "-DTHEROCK_ENABLE_$switch=ON"; done
  # A bundle name is required for more than one family or target. A link of LLVM takes the memory of two jobs.
  - cmake -S . -B build -GNinja -DTHEROCK_ENABLE_ALL=OFF "$@" -DTHEROCK_AMDGPU_DIST_BUNDLE_NAME={{family}}
    -DBUILD_TESTING={{option.tests}} -DCMAKE_C_COMPILER_LAUNCHER=ccache -DCMAKE_CXX_COMPILER_LAUNCHER=ccache
    -DLLVM_PARALLEL_LINK_JOBS=$(((MAX_JOBS + 1) / 2)) -DFLANG_PARALLEL_COMPILE_JOBS="$MAX_JOBS" {{words.flags}}
  # --parallel counts sub-projects. Each runs its own Ninja, which only the variable limits.
  - CMAKE_BUILD_PARALLEL_LEVEL=$MAX_JOBS cmake --build build --parallel 2
  - mkdir -p /out/opt
  - mv build/dist/rocm /out/opt/rocm
  - rm -rf build
install:
  - "{ test -x /opt/venv/bin/pip || python3 -m venv /opt/venv; }"

check:
  - name: The compiler and the libraries that were built load
    run: |
      for switch in {{words.components}}; do
        case $switch in
          COMPILER) /opt/rocm/lib/llvm/bin/clang --version || exit; library=amd_comgr;;
          CORE_RUNTIME) library=hsa-runtime64;;
          HIP_RUNTIME) /opt/rocm/bin/hipcc --version || exit; library=amdhip64;;
          BLAS|FFT|RAND|SOLVER|SPARSE) library=roc$(echo "$switch" | tr A-Z a-z);;
          HOST_BLAS) library=rocm-openblas;;
          MIOPEN) library=MIOpen;;
          RCCL) library=rccl;;
          *) continue;;
        esac
        python3 -c "import ctypes; ctypes.CDLL('lib$library.so')" || exit
      done
versionCommand: rockyard-tool rocm-version

variants:
  - when: {option.components: ""}
    refuse:
      problem: No component of TheRock is switched on.
      advice: Choose some in its option 'components'. HIP_RUNTIME is enough to compile and run kernels.
  - when: {option.components: '(?s).*\bHIP_RUNTIME\b.*'}
    provides: [hip]
  # With what they need, these four are the libraries that the frameworks link to.
  - when: {option.components: '(?s)(?=.*\bSOLVER\b)(?=.*\bFFT\b)(?=.*\bMIOPEN\b)(?=.*\bRCCL\b).*'}
    provides: [hip, math]
