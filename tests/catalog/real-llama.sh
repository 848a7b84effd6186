#!/usr/bin/env bash
# The starter llama-cpp-serving: ggml from its real source for gfx942, and Debian's llama-server on top of it.
# shellcheck source=tests/catalog/real-base.sh
. "$(dirname "$0")/real-base.sh"

# Optimising the kernels would only add minutes.
options="flashAttention: false, everyProcessor: false, webUi: false, flags: '-DCMAKE_HIP_FLAGS_RELEASE=-O1'"
starter llama-cpp-serving "s|^  llama-cpp:.*|  llama-cpp: {source: '$server/llama.cpp.tar.gz', options: {$options}}|"
printf '%s\n' 'targets: [gfx942]' 'apt: [python3-gguf]' >>recipe.yaml
build
