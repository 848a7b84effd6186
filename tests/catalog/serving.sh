#!/usr/bin/env bash
# vLLM, SGLang and their starters, and which release of RCCL and Composable Kernel a ROCm gets.
# shellcheck source=tests/catalog/common.sh
. "$(dirname "$0")/common.sh"

# renders PATTERN [OPTION]...: the Dockerfile, or the refusal.
renders() {
    expect "the plan" "$(cli recipe render recipe.yaml --target gfx942 "${@:2}" 2>&1)" "$1"
}

use_host mi300x
base=ubuntu:24.04
recipe libraries <<<$'rocm: {from: wheels, version: 10.0.0}\ncomponents: {rccl-tests: , rccl: , composable-kernel: }'
renders '*/therock-10.0/rccl.tar.gz*'
renders '*/therock-10.0/composablekernel.tar.gz*'
recipe no-torchvision <<<$'rocm: {from: tarball}\ncomponents: {vllm: }'
renders '*vLLM needs torchvision*'

use_base serving
recipe vllm <<<'components: {vllm: , aiter: }'
build
expect_installed vllm 0.34.0
expect_installed aiter 0.1.19
expect_installed amdsmi 7.2.4

recipe vllm-for-cuda <<<'components: {vllm: main}'
build_fails nvidia-cublas==13.0 'brought in the NVIDIA packages'

recipe sglang <<<'components: {sglang: }'
renders '*compiled for one GPU target*' --target gfx950
build
expect_installed sglang 0.5.23
expect_installed aiter 0.1.19
expect_in_image 'cat /opt/sglang/requirements.txt' $'lab-tokenizer\ntorch==2.14.0'

# This base has no vLLM to check.
starter vllm-serving '/^check:/,/^launch:/{/^launch:/!d}'
build
expect_in_image 'cd /opt/venv/lib/*/*/aiter/jit && touch build/module_aiter_core/lock module_new.so && echo written' written
