#!/usr/bin/env bash
# The starter kernel-dev on each of AMD's image layouts and on all three builders, and FlyDSL and Triton from source.
# shellcheck source=tests/catalog/common.sh
. "$(dirname "$0")/common.sh"

# refused TARGET TEXT
refused() {
    ! cli recipe render recipe.yaml --target "$1" >log 2>&1 || fail "the recipe was accepted"
    expect "the refusal" "$(cat log)" "*$2*"
}

# stops_with PATTERN: the log also repeats the commands, so only the diagnosis shows that a message was printed.
stops_with() {
    build_fails 'Build failed'
    expect "the diagnosis" "$(jq -r '.diagnosis[]' report.json)" "$1"
}

# ROCm in /opt/rocm, a venv, and an aiter that has been used.
use_host mi300x
use_base rocm-torch
starter kernel-dev
build
expect_installed hip 7.2.4
expect_installed pytorch 2.10.0+rocm7.2.4
expect_installed rocprofv3 1.1.0
expect_installed aiter '0.1.20.post1+g*'
expect_installed flydsl 0.4.0
expect_installed triton 3.6.0+rocm7.2.4
expect_installed rocprof-trace-decoder 0.1.6
expect_in_image 'python3 -c "import aiter"; rocprofv3 --att; printenv ROCM_HOME' $'decoder 0.1.6\n/opt/rocm'

refused gfx908 gfx908
starter kernel-dev 's|aiter: main|&\n  pytorch: {version: release/2.9, options: {from: source}}\n  triton: v3.5.1|'
refused gfx942 'aiter needs Triton 3.6'

# ROCm in /opt/rocm/core, a venv that is not on PATH, and a USER. The recipe overrides aiter's FlyDSL and the
# base's Triton, after which pip must still accept the base's PyTorch.
use_host mi210
use_base rocm-core
starter kernel-dev 's/aiter: main/aiter: {options: {prebuild: 3}}/; s/flydsl:/flydsl: 0.5.4/
    s|^components:|pip: [torch]\n&\n  triton: release/internal/3.8.x|'
build
expect_installed hip 10.1.0
expect_installed pytorch 2.14.0+rocm10.1.0
expect_installed flydsl 0.5.4
expect_installed triton 3.8.0
expect_installed rocprof-trace-decoder bundled
expect_warning 'aiter pins flydsl 0.4.0, and this build uses 0.5.4'
expect_in_image 'python3 -c "import aiter"; cat /opt/venv/lib/*/*/aiter/jit/module_fmha*; rocprofv3 --att' $'gfx90a\ndecoder bundled'

# The starter's own base, whose PyTorch runs no kernel on this host's gfx90a. No library or GPU's file is stored again,
# and rocm-sdk finds nothing that it would have to write.
use_base rocm-wheels
recipe wheels-of-the-base <<<'components: {pytorch: , rocprofv3: }'
build
expect "the log" "$(cat log)" '*PyTorch runs a kernel on a GPU*rocprofv3 traces a PyTorch program*'
expect_in_image 'rocm-sdk init >/dev/null; cd /opt/rocm; find . -type f -size +0 ! -path "*/bin/*"; readlink .kpack
    ls /opt/venv/lib/*/*/torch/.kpack' './include/hip/hip_runtime.h
/opt/venv/*/_rocm_sdk_libraries/.kpack
torch_gfx90a.kpack'

# ROCm's wheels in the system's Python, with each library twice, an ENTRYPOINT, and an aiter under its first name.
use_host radeon
use_base rocm-vllm
starter kernel-dev 's/aiter: main/aiter: 0.1.19/'
build
expect_installed hip 10.1.0
expect_installed rocprofv3 1.3.0
expect_installed aiter 0.1.19
expect_installed flydsl 0.2.4
expect_installed rocprof-trace-decoder bundled
expect_in_image 'python3 -c "import aiter"; ls /usr/local/lib/python3*/dist-packages | grep "aiter-"' amd_aiter-0.1.19.dist-info

use_host mi300x
use_base rocm-old
recipe no-decoder <<<'components: {rocprofv3: }'
build_fails 'No trace decoder is known for ROCm 6.1.2' 'rocprof-trace-decoder: 0.1.6'
# Planned without a look at the base, it is the build that stops.
cli recipe render recipe.yaml --target gfx942 >Dockerfile
! on_host docker build - <Dockerfile >log 2>&1 || fail "the build succeeded"
expect "the log" "$(cat log)" '*No trace decoder is known for this ROCm (6.1.2). Give the component a version*'
recipe no-profiler <<<'components: {rocprofv3: , rocprof-trace-decoder: 0.1.4}'
stops_with '*ROCm has no rocprofv3*'

use_base rocm-slim
recipe profiler-from-apt <<<'components: {rocprofv3: , rocprof-trace-decoder: 0.1.4}'
build
expect_installed rocprofv3 1.1.0
expect_in_image 'rocprofv3 --att' 'decoder 0.1.4'

# The stand-in's MLIR has a new mark each time that it is built.
use_base rocm-torch
mlir_mark='python3 -c "import flydsl._mlir as mlir; print(mlir.BUILD)"'
recipe flydsl-source <<<'components: {flydsl: {options: {from: source}}, aiter: v0.1.20}'
build
expect_installed flydsl 0.3.1
mark=$(cli run "$(jq -r .image report.json)" --host "$host" -- sh -c "$mlir_mark" </dev/null)
recipe flydsl-source <<<'components: {flydsl: main}'
build
expect_installed flydsl 0.3.2.dev1
expect_in_image "test ! -e /opt/flydsl-mlir; $mlir_mark" "$mark"
recipe flydsl-source <<<'components: {flydsl: new-llvm}'
build
expect_in_image "$mlir_mark" "!($mark)"

# This PyTorch pins Triton 3.5.1.
use_host mi210
use_base rocm-wheels
recipe pinned-triton <<'YAML'
components:
  pytorch: {source: 'https://github.com/lab/pytorch.git', version: main, options: {from: source}}
  aiter:
YAML
stops_with '*aiter needs Triton 3.6 or later, and the image has 3.5.1*'
