#!/usr/bin/env bash
# shellcheck source=tests/catalog/common.sh
. "$(dirname "$0")/common.sh"

use_host mi300x
use_base training

for name in primus-training primus-published; do
    cli recipe render $name --target gfx950 >log 2>&1 || fail "$name can't be planned"
done

# Without the parts that have no stand-in, and without the two versions that a pin can give. The host has no gfx950, so
# the checks that need real kernels are skipped.
starter primus-training '
    /^  (flash-attention|causal-conv1d|torchao|torchtune|diffusion-benchmark|mlperf-logger|ucx|openmpi):/d
    /^pip:/,/\]$/d; /^apt:/d
    s/^(  primus-turbo:).*/\1/; /pin-b4d9154d/d; /prebuild/d'
echo 'targets: [gfx950]' >>recipe.yaml
build
while read -r name version; do
    expect_installed "$name" "$version"
done <<'VERSIONS'
apex 1.14.0+rocm10.1.0
aiter 0.1.19
primus-turbo 0.5.0
ainic 54.0-187
VERSIONS
expect "Primus-Turbo's version" "$(jq -r '.components[] | select(.name == "primus-turbo").version | length' report.json)" 40
expect_warning unauthenticated

# What is only for building stays out of the image, and the host's user can compile and train.
# shellcheck disable=SC2016 # The shell in the image expands these.
expect_in_image '
    test ! -e /opt/bwd-attn-asm
    test ! -e /etc/apt/sources.list.d/ainic.list
    cat /opt/venv/lib/*/site-packages/transformer_engine/bwd.co
    python3 -c "import fla, fused_weight_gradient_mlp_cuda, primus_turbo.pytorch"
    python3 -c "import grouped_gemm_backend as backend; print(*backend.TARGETS)"
    cd /opt/DLRMBenchmark
    echo "$(./launch_training_single_node.sh) ${CU_NUM-unset}"
' '*.globl _ZN5aiter44fmha_bwd_hd64_bf16_causal_a16_rtne_recompileE?gfx950?Results appended unset'

recipe own-flydsl <<'YAML'
rocm: {from: wheels, version: 10.1.0}
targets: [gfx950]
components: {pytorch: 2.14.0, primus-turbo: main, flydsl: 0.3.1}
YAML
build
expect_installed flydsl 0.3.1
expect_warning "primus-turbo pins flydsl 0.2.4"

recipe other-apex <<'YAML'
rocm: {from: wheels, version: 10.1.0}
targets: [gfx950]
components: {pytorch: 2.14.0, apex: 1.9.0}
YAML
build_fails "no Apex 1.9.0 for ROCm 10.1.0"

recipe late-fbgemm <<'YAML'
rocm: {from: wheels, version: 10.3.0a20261111}
targets: [gfx942]
components: {fbgemm: 80bd3c077dc41b55cd16ed4dcad15cf7c1c1d76a}
YAML
build_fails "doesn't compile with ROCm 10.3"
