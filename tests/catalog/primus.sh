#!/usr/bin/env bash
# shellcheck source=tests/catalog/common.sh
. "$(dirname "$0")/common.sh"

use_host mi300x
use_base training

starter primus-training
echo 'targets: [gfx942, gfx950]' >>recipe.yaml
build
while read -r name version; do
    expect_installed "$name" "$version"
done <<'VERSIONS'
rocm 10.1.0
pytorch 2.14.0+rocm10.1.0
transformer-engine 2.17.1
flash-attention 2.8.4
torchao 0.14.0+gite9c7bea
torchtune 0.7.0
grouped-gemm 1.1.4
causal-conv1d 1.5.0.post8
mamba 2.3.1
aiter 0.1.19*
primus-turbo 0.5.0
fbgemm 2026.6.17
ainic 54.0-187
ucx 1.18.0
openmpi 4.1.6
mlperf-logger 0.1.0
VERSIONS
expect_warning unpublished
expect_warning unauthenticated

expect_in_image 'python3 -c "
for name in \"transformer_engine flash_attn torchao grouped_gemm causal_conv1d mamba_ssm primus_turbo fbgemm_gpu\".split():
    assert __import__(name).TARGETS == [\"gfx942\", \"gfx950\"], name"
    cat /opt/venv/lib/*/site-packages/transformer_engine/bwd.co
' '*RDMA*.globl _ZN5aiter44fmha_bwd_hd64_bf16_causal_a16_rtne_recompileE'
# What is only for building stays out of the image, and the host's user can work in the checkouts.
# shellcheck disable=SC2016 # The shell in the image expands these.
expect_in_image '
    test ! -e /opt/bwd-attn-asm
    test ! -e /etc/apt/sources.list.d/ainic.list
    make --silent -C /opt/Primus/third_party/Megatron-LM/megatron/core/datasets
    python3 /opt/AMDiffusionBenchmark/launcher.py
    cd /opt/DLRMBenchmark
    echo "$(./launch_training_single_node.sh) ${CU_NUM-unset} $GPU_ARCHS $HSA_NO_SCRATCH_RECLAIM"
' '*trained unset native 1'
stack=$(jq -r .image report.json)

starter primus-training 's/pin-b4d9154d[0-9a-f]*/v0.1.20/'
build_fails "FlyDSL 0.2.4" v0.1.19

# The published image has the same parts, with Primus in /workspace and an MI300X's number of compute units.
base=lab/primus:12
on_host docker build --quiet --tag $base - >/dev/null <<DOCKERFILE
FROM $stack
ENV CU_NUM=304
RUN mkdir -p /workspace && mv /opt/Primus /workspace
DOCKERFILE
starter primus-published
build
expect_in_image 'env | grep ^CU_NUM' '*CU_NUM=0'

base=lab/training:12
recipe mpi-5 <<'YAML'
rocm: {from: wheels, version: 10.1.0}
targets: [gfx942, gfx950]
components: {openmpi: 5.0.8}
YAML
build
expect_in_image ompi_info '*5.0.8*MCA pml: ucx*MCA accelerator: rocm'
