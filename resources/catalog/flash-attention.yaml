format: 1
name: flash-attention
extends: python-git
group: Kernels
description: FlashAttention 2 from ROCm's fork, with Composable Kernel. PyPI's source runs out of memory.
docs: https://github.com/AMD-AGI/Primus/blob/main/.github/workflows/docker-release/Dockerfile.primus-v26.8
verified: stand-in
verifiedNote: The stand-in needs the submodule, the GPU targets and the switch that stops it downloading a wheel. The list of GPUs is from a later revision than the pin.

source: https://github.com/ROCm/flash-attention.git
tagPrefix: v
versions: [5301a359f59ef8fa10f211618d9f7a69716a8898, v2.8.4.1-cktile]
needs:
  hip: its kernels are compiled with hipcc
  pytorch: it is a PyTorch extension
requires: {math: "PyTorch's headers include those of hipBLAS and hipSPARSE"}
targets: [gfx90a, gfx942, gfx950, gfx1100, gfx1101, gfx1102, gfx1150, gfx1151, gfx1200, gfx1201]

buildPackages:
  - {unless: command -v ninja, install: [ninja-build]}
setUp:
  - python3 -m pip install setuptools wheel packaging psutil
buildEnv:
  BUILD_TARGET: rocm
  FLASH_ATTENTION_FORCE_BUILD: "TRUE"
gigabytesPerJob: 6

distribution: flash_attn
check:
  - {name: FlashAttention imports, run: "python3 -c 'import flash_attn'", gpu: true}
