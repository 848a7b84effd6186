format: 1
name: composable-kernel
group: Kernels
description: The headers of Composable Kernel and CK Tile, and on request its library, in /opt/composable-kernel. aiter has its own copy.
docs: https://github.com/ROCm/rocm-libraries/tree/develop/projects/composablekernel
verified: read
verifiedNote: Never configured or compiled. Not every release of ROCm is known to have a tag of Composable Kernel.
readAgainst:
  - repository: https://github.com/ROCm/rocm-libraries
    commit: 00b2caa5501ed1e4d558f23e04c2895bb1a2de1f
    files: [projects/composablekernel/CMakeLists.txt, projects/composablekernel/profiler/src/CMakeLists.txt]
  - repository: https://github.com/ROCm/rocm-libraries
    commit: 075523ce02f7b730c6a1df36b62883979eb2a12c
    files: [projects/composablekernel/library/src/tensor_operation_instance/gpu/CMakeLists.txt]
  - repository: https://github.com/ROCm/rocm-libraries
    commit: 4f0252c28074e278a357a37f848fe5bc5117dcae
    files: [projects/composablekernel/include/ck/utility/common_header.hpp]
  - repository: https://github.com/ROCm/rocm-libraries
    commit: 08aa9874f687ac769a336bd2cc4875ca1bbbd9ef
    files: [projects/composablekernel/README.md]

source: https://github.com/ROCm/rocm-libraries.git
versions: [therock-10.1, therock-10.2, therock-10.0, therock-7.14, develop]
submodules: false
folder: projects/composablekernel
needs:
  hip: its kernels are compiled with hipcc
targets: [gfx908, gfx90a, gfx942, gfx950, gfx1030, gfx1031, gfx1032, gfx1033, gfx1034, gfx1035, gfx1036, gfx1100, gfx1101,
  gfx1102, gfx1103, gfx1150, gfx1151, gfx1152, gfx1153, gfx1200, gfx1201, gfx1250]
options:
  library: {type: flag, default: false, help: Also compile its library of ready-made kernels and ckProfiler}
  types: {default: "", help: "Only these data types, without ckProfiler: any of fp64 fp32 tf32 fp16 bf16 fp8 bf8 int8"}
  flags: {default: "", help: "More arguments for cmake, such as -DBUILD_MHA_LIB=ON"}

buildPackages:
  - {unless: command -v make && command -v c++, install: [build-essential]}
  - {unless: command -v cmake, install: [cmake]}
  - {unless: command -v python3, install: [python3]}
  - {unless: command -v git, install: [git]}
gigabytesPerJob: 4
build:
  - "[ ! -d projects/composablekernel ] || cd projects/composablekernel"
  - prefix=/opt/composable-kernel types=$(echo {{words.types}} | tr ' ,' ';;')
  - export HIP_PLATFORM=amd
  # GPU_TARGETS would take only similar GPUs, and turn on the tests. BUILD_DEV makes an error of every warning.
  # ckProfiler links to kernels of every data type.
  - cmake -S . -B /tmp/build --no-warn-unused-cli -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX="$prefix"
    -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_PREFIX_PATH="$(rockyard-tool rocm-path)" -DCMAKE_CXX_COMPILER="$(command -v hipcc)"
    -DCMAKE_CXX_COMPILER_LAUNCHER="$CMAKE_HIP_COMPILER_LAUNCHER" -DGPU_ARCHS="$GPU_ARCHS" -DCMAKE_HIP_ARCHITECTURES="$GPU_ARCHS"
    -DBUILD_DEV=OFF -DBUILD_TESTING=OFF -DBUILD_CK_DEVICE_INSTANCES={{option.library}} -DBUILD_CK_PROFILER={{option.library}}
    ${types:+"-DDTYPES=$types" -DBUILD_CK_PROFILER=OFF} {{words.flags}}
  # Its own installation has the headers only with the library, and not CK Tile's.
  - mkdir -p "/out$prefix/include"
  - cp -r include/ck include/ck_tile library/include/ck /tmp/build/include/ck "/out$prefix/include"
  - if {{option.library}}; then cmake --build /tmp/build --parallel "$MAX_JOBS" && DESTDIR=/out cmake --install /tmp/build; fi

check:
  - name: A kernel compiles and links with its headers
    run: |
      cd "$(mktemp -d)"
      echo '#include <ck/utility/common_header.hpp>' >kernel.hip
      echo '__global__ void tiles(int* x) { *x = ck::math::integer_divide_ceil(*x, 64); }' >>kernel.hip
      echo 'int main() { return ck::math::integer_divide_ceil(65, 64) != 2; }' >>kernel.hip
      hipcc -std=c++20 -I/opt/composable-kernel/include $(printf -- '--offload-arch=%s ' {{targets}}) kernel.hip -o kernel
      ./kernel
versionCommand: sed -n 's/^#define CK_VERSION //p' /opt/composable-kernel/include/ck/version.h

variants:
  # The default is the one that was released with the image's ROCm, since it leans on the compiler's built-ins.
  - when: {rocm.version: '10\.2\..*'}
    versions: [therock-10.2, develop]
  - when: {rocm.version: '10\.0\..*'}
    versions: [therock-10.0, develop]
  - when: {rocm.version: '7\.14\..*'}
    versions: [therock-7.14, develop]
  - when: {rocm.version: '(6\.[0-9]|7\.[0-2])\.[0-9]+'}
    versions: ["", develop]
  # A release's archive has Composable Kernel alone, and the repository all of ROCm's libraries.
  - when: {version: 'therock-[0-9.]+'}
    source: https://github.com/ROCm/rocm-libraries/releases/download/{{version}}/composablekernel.tar.gz
    releases: {url: "https://github.com/ROCm/rocm-libraries/releases", match: 'releases/tag/(therock-[0-9.]+)"'}
  # Up to ROCm 7.2 its releases are in a repository of its own.
  - when: {version: ""}
    source: https://github.com/ROCm/composable_kernel/archive/rocm-{{rocm.version}}.tar.gz
  - when: {version: 'rocm-[0-9.]+'}
    source: https://github.com/ROCm/composable_kernel.git
  - when: {option.library: "true"}
    note: Compiling its library takes hours. Fewer targets and data types shorten that.
    env: {PATH: "/opt/composable-kernel/bin:$PATH", CMAKE_PREFIX_PATH: "/opt/composable-kernel:$CMAKE_PREFIX_PATH"}
  - when: {option.library: "true", option.types: ""}
    check:
      - {name: ckProfiler lists its operations, run: ckProfiler | grep gemm}
