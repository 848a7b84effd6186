# shellcheck shell=bash
# What the tests share that build on Debian's real ROCm and PyTorch. tests/long/real-sources serves the base.
# shellcheck source=tests/catalog/common.sh
. "$(dirname "$0")/common.sh"

server=http://127.0.0.1:22281
# This host has no GPU, so the checks that need one are skipped.
use_host classic28
base=lab/debian-rocm:forky
on_host "docker image inspect $base >/dev/null 2>&1 || docker import $server/rocm.tar $base" >/dev/null

# expect_code_objects FILE TARGET: the file's bundles are all for that GPU, and the first holds an ELF file for it.
expect_code_objects() {
    expect_in_image "echo targets: \$(grep -a -o -P 'hipv4-amdgcn-amd-amdhsa--\Kgfx[0-9a-f]+' $1 | sort -u)" "*targets: $2"
    expect_in_image "
        cd /tmp && PATH=\$(echo /usr/lib/llvm-*/bin):\$PATH
        llvm-objcopy --dump-section .hip_fatbin=bundles $1 copy
        clang-offload-bundler --unbundle --type=o --input=bundles --targets=hipv4-amdgcn-amd-amdhsa--$2 --output=kernels
        llvm-readelf --file-header kernels" "*Machine:*AMDGPU*Flags:*$2*"
}
