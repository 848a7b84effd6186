format: 1
name: cmake
role: kind
description: A CMake project, built for your GPU targets and installed.
docs: https://cmake.org/cmake/help/latest/manual/cmake.1.html
verified: stand-in
verifiedNote: On all three builders.

options:
  flags: {default: "", help: "More arguments for cmake, such as -DBUILD_TESTING=OFF"}
  subdirectory: {default: ., help: The folder that holds CMakeLists.txt}
  prefix: {default: /usr/local, help: Where it is installed}

buildPackages:
  - unless: command -v make && command -v c++
    install: [build-essential]
  - unless: command -v cmake
    install: [cmake]
build:
  - cmake -S ./{{option.subdirectory}} -B /tmp/build --no-warn-unused-cli -DCMAKE_BUILD_TYPE=Release
    -DCMAKE_INSTALL_PREFIX={{option.prefix}} -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_PREFIX_PATH="$(rockyard-tool rocm-path)"
    ${GPU_TARGETS:+"-DGPU_TARGETS=$GPU_TARGETS" "-DCMAKE_HIP_ARCHITECTURES=$GPU_TARGETS"} {{words.flags}}
  - cmake --build /tmp/build --parallel "$MAX_JOBS"
  - DESTDIR=/out cmake --install /tmp/build
install:
  - echo {{option.prefix}}/lib >/etc/ld.so.conf.d/{{name}}.conf
  - ldconfig

variants:
  - unless: {option.prefix: "/usr(/local)?"}
    env: {PATH: "{{option.prefix}}/bin:$PATH"}
