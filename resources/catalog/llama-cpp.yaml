format: 1
name: llama-cpp
extends: cmake
group: Serving
description: llama.cpp with its HIP backend. llama-server serves GGUF models through an OpenAI-style API.
docs: https://github.com/ggml-org/llama.cpp/blob/master/docs/build.md#hip
verified: read
verifiedNote: >-
  ggml, which holds all its GPU code, is built from its real source for gfx942 with Debian's ROCm, and Debian's llama-server
  serves a model with it on the CPU. llama.cpp's own programs were not compiled, and no kernel has run.
readAgainst:
  - repository: https://github.com/ggml-org/ggml
    commit: a05c9922613c6a2230dbb1d0de679519ecafb4f0
    files: [CMakeLists.txt, src/CMakeLists.txt, src/ggml-hip/CMakeLists.txt, src/ggml-backend-reg.cpp]
  - repository: https://github.com/ggml-org/llama.cpp
    commit: 0014ce6edd271543d1429e685537b2600f1bc229
    files: [CMakeLists.txt]
  - repository: https://github.com/ggml-org/llama.cpp
    commit: 0338261d93878e4010a54b4b71c1d3bc28057425
    files: [.devops/rocm.Dockerfile]
  - repository: https://github.com/ggml-org/llama.cpp
    commit: 062beb31464a675b32f5e1e35deedcda6991c2e3
    files: [scripts/ui-assets.cmake]

source: https://github.com/ggml-org/llama.cpp.git
tagPrefix: v
versions: ["0.7.0", master]
needs:
  hip: its kernels are compiled with ROCm's Clang
requires:
  math: it links to hipBLAS and rocBLAS
targets: [any]
options:
  flashAttention:
    type: flag
    default: true
    help: Without these kernels it compiles sooner, and long contexts are slower and take more memory.
  everyProcessor:
    type: flag
    default: true
    help: Compiles the CPU code for each kind of processor, and picks one at run time. Without this, it needs AVX2.
  webUi:
    type: flag
    default: true
    help: The server's chat page. The build downloads it from huggingface.co, and leaves it out if that fails.

# With the certificates comes OpenSSL, through which it downloads models.
packages:
  - install: [ca-certificates, libgomp1]
buildPackages:
  - unless: command -v make && command -v c++
    install: [build-essential]
  - unless: command -v cmake
    install: [cmake]
  - install: [libssl-dev]
buildEnv: {NIGHTLY: "ON"}
build:
  - rocm=$(rockyard-tool rocm-path) prefix={{option.prefix}}
  # CMake refuses hipcc itself. Debian keeps the Clang behind it outside ROCm's folder.
  - clang=$(hipcc --version | sed -n 's/^InstalledDir. //p')/clang++
  - cmake -S ./{{option.subdirectory}} -B /tmp/build --no-warn-unused-cli -DCMAKE_BUILD_TYPE=Release
    -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_INSTALL_RPATH="$prefix/lib;$rocm/lib"
    -DGGML_HIP=ON -DCMAKE_PREFIX_PATH="$rocm" -DCMAKE_HIP_COMPILER="${HIPCXX:-$clang}"
    -DGPU_TARGETS="$GPU_TARGETS" -DCMAKE_HIP_ARCHITECTURES="$GPU_TARGETS"
    -DGGML_CUDA_FA={{option.flashAttention}} -DGGML_CCACHE=OFF
    -DGGML_BACKEND_DL=ON -DGGML_BACKEND_DIR="$prefix/lib/ggml" -DGGML_NATIVE=OFF -DGGML_CPU_ALL_VARIANTS={{option.everyProcessor}}
    -DLLAMA_BUILD_IS_DEV="$NIGHTLY" -DLLAMA_BUILD_TESTS=OFF -DLLAMA_BUILD_EXAMPLES=OFF -DLLAMA_OPENSSL=ON -DLLAMA_CURL=OFF
    -DLLAMA_BUILD_UI={{option.webUi}} -DLLAMA_USE_PREBUILT_UI={{option.webUi}} {{words.flags}}
  # llama.cpp passes over a backend that fails to load without a word, and computes nothing without a model. So the
  # checks get a program of their own.
  - >-
    printf '%s\n'
    '#include <ggml-alloc.h>'
    '#include <ggml-backend.h>'
    'int main(int count, char** words) {'
    '  ggml_backend_load_all();'
    '  GGML_ASSERT(ggml_backend_reg_by_name("ROCm"));'
    '  ggml_backend_t device = ggml_backend_init_by_name(words[count - 1], 0);'
    '  GGML_ASSERT(device);'
    '  struct ggml_context* context = ggml_init((struct ggml_init_params){.mem_size = 1000000, .no_alloc = true});'
    '  struct ggml_tensor* in = ggml_new_tensor_1d(context, GGML_TYPE_F32, 2);'
    '  struct ggml_tensor* out = ggml_sqr(context, in);'
    '  struct ggml_cgraph* graph = ggml_new_graph(context);'
    '  ggml_build_forward_expand(graph, out);'
    '  GGML_ASSERT(ggml_backend_alloc_ctx_tensors(context, device));'
    '  float numbers[] = {3, 4};'
    '  ggml_backend_tensor_set(in, numbers, 0, sizeof numbers);'
    '  GGML_ASSERT(ggml_backend_graph_compute(device, graph) == GGML_STATUS_SUCCESS);'
    '  ggml_backend_tensor_get(out, numbers, 0, sizeof numbers);'
    '  GGML_ASSERT(numbers[0] == 9 && numbers[1] == 16);'
    '}' >/tmp/ggml-check.c
  - cc -c -Werror=implicit-function-declaration -I./{{option.subdirectory}}/ggml/include /tmp/ggml-check.c -o /tmp/ggml-check.o
  - cmake --build /tmp/build --parallel "$MAX_JOBS"
  - DESTDIR=/out cmake --install /tmp/build
  - cc /tmp/ggml-check.o -o "/out$prefix/lib/ggml/check" -L"/out$prefix/lib" -lggml -lggml-base

check:
  - name: llama-server starts
    run: llama-server --version
  - name: llama.cpp loads its HIP backend, and computes on the CPU
    run: "{{option.prefix}}/lib/ggml/check CPU"
  - name: llama.cpp runs a kernel on the GPU
    run: "{{option.prefix}}/lib/ggml/check ROCm0"
    gpu: true
versionCommand: "llama-server --version 2>&1 | sed -n 's/^version: \\([^ ]*\\).*/\\1/p'"

variants:
  - when: {version: 'v?[0-9]+\.[0-9]+\.[0-9]+'}
    buildEnv: {NIGHTLY: "OFF"}
