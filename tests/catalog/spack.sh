#!/usr/bin/env bash
# The three Spack starters, and the preview of a concretized tree.
# shellcheck source=tests/catalog/common.sh
. "$(dirname "$0")/common.sh"

use_host mi300x
use_base spack

starter spack-hipblas
cli recipe preview recipe.yaml --host "$host" >tree 2>log || fail "the preview failed"
expect "the preview" "$(cat tree)" '*hipblas@7.2.3 amdgpu_target=gfx942*^rocblas@7.2.3 amdgpu_target=gfx942*'
build
expect_installed rocm 7.2.3
# The target reached a dependency, programs find the libraries, and neither symbols nor build tools are left.
expect_in_image 'cat /opt/rocm/share/rocblas
    python3 -c "import ctypes; ctypes.CDLL(\"libhipblas.so\")"
    objdump -h /opt/rocm/lib/libhipblas.so | grep debug_info || true
    ls -d /opt/software/*/cmake-* /src /usr/bin/gfortran 2>/dev/null || true' amdgpu_target=gfx942

starter spack-rocm-dev 's|^  options:|&\n    cache: https://binaries.spack.io/v2026.06.0|'
echo 'targets: [gfx90a, gfx942]' >>recipe.yaml
build
expect_in_image 'rocgdb; rocprofv3; amd-smi; cat /opt/rocm/share/rocprofiler-sdk' amdgpu_target=gfx90a,gfx942

starter spack-pytorch
build
expect_installed pytorch 2.11.0
expect_in_image 'python3 -c "import torch; print(torch.version.hip)"' 7.2
