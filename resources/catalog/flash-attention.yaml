format: 1
name: flash-attention
extends: python-git
group: Kernels
description: FlashAttention 2 from ROCm's fork, with Composable Kernel. Building the PyPI release instead runs out of memory.
docs: https://github.com/AMD-AGI/Primus/blob/main/.github/workflows/docker-release/Dockerfile.primus-v26.8
verified: read
verifiedNote: Primus's image builds the pin in this way. The fork's setup.py was read at another commit, which takes only gfx90a, gfx942 and gfx950, so the Radeon targets are unconfirmed. So is Dao-AILab's repository as the source.
readAgainst:
  - repository: https://github.com/AMD-AGI/Primus
    commit: 2d59b2d9d1c9ff813fff06f017aa04d24690c527
    files: [.github/workflows/docker-release/Dockerfile.primus-v26.8]
  - repository: https://github.com/ROCm/flash-attention
    commit: 1a122470301ca894704834ea0c5849623f1bdda4
    files: [setup.py]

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
  # flash_attn itself may fall back on Triton where this module fails to load.
  - name: FlashAttention's compiled module loads
    run: python3 -c 'import torch, flash_attn_2_cuda'
  - name: FlashAttention runs its kernel
    gpu: true
    run: |
      python3 -c '
      import torch
      from flash_attn import flash_attn_func
      ones = torch.ones(1, 128, 2, 64, device="cuda", dtype=torch.float16)
      assert torch.allclose(flash_attn_func(ones, ones, ones), ones, atol=0.01)'

variants:
  # The fork's tags are not in the original repository.
  - when: {source: '.*/Dao-AILab/flash-attention(\.git)?/?'}
    versions: [main]
