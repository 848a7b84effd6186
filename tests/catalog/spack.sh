#!/usr/bin/env bash
# Spack's starters, and the preview of a concretized tree.
# shellcheck source=tests/catalog/common.sh
. "$(dirname "$0")/common.sh"

use_host mi300x
use_base spack

starter spack-hipblas
cli recipe preview recipe.yaml --host "$host" >tree 2>log || fail "the preview failed"
expect "the preview" "$(cat tree)" '*hipblas@7.2.3 amdgpu_target=gfx942*^rocblas@7.2.3 amdgpu_target=gfx942*'

# The later packages are fetched, the cache's key is trusted unasked, and plain LLVM's clang is not taken for ROCm's.
starter spack-pytorch 's|^    specs:|    cache: https://binaries.spack.io/v2026.10.0\n&|; s|^      - py-pip|&\n      - hipblas|'
echo 'targets: [gfx90a, gfx942]' >>recipe.yaml
build
expect_installed rocm 7.2.3
expect_installed pytorch 2.11.0
expect_in_image '/opt/rocm/bin/clang; /opt/rocm/llvm/bin/clang' 'clang
AMD clang'
# The targets reached a dependency, programs find the libraries, and neither symbols nor build tools are left.
expect_in_image 'cat /opt/rocm/share/rocblas
    python3 -c "import ctypes; ctypes.CDLL(\"libhipblas.so\")"
    objdump -h /opt/rocm/lib/libhipblas.so | grep debug_info || true
    ls -d /opt/software/*/cmake-* /src /usr/bin/gfortran 2>/dev/null || true' amdgpu_target=gfx90a,gfx942

recipe old-spack <<<'rocm: {from: spack, version: 1.1.1, options: {cache: "https://binaries.spack.io/v2026.06.0"}}'
cli recipe preview recipe.yaml --host "$host" >tree 2>log || fail "the preview failed"
expect "the preview" "$(cat tree)" '*hip@7.2.3*'

starter spack-pytorch '/packagesTag/d'
expect "the warning" "$(cli recipe render recipe.yaml --target gfx942 2>&1 >/dev/null)" '*only up to 2.7*'
