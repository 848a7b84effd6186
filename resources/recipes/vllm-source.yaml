format: 1
name: vllm-source
description: >-
  vLLM from any branch, tag or commit, with the aiter that it pins, for your GPUs only. Launch it and run
  "vllm serve Qwen/Qwen3-0.6B --host 127.0.0.1". vllm-serving needs no compiling.
quickWay: vllm-serving
base: ubuntu:24.04
# The ROCm and PyTorch of vLLM's own image.
rocm: {from: wheels, version: 10.0.0}
components:
  pytorch: 2.13.0
  aiter:
  vllm: v0.34.0
launch: {ports: [8000]}
