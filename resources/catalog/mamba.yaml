format: 1
name: mamba
extends: python-git
group: Kernels
description: Mamba's state-space layers, from the fork that Primus's hybrid models use.
docs: https://github.com/AMD-AGI/Primus/blob/main/.github/workflows/docker-release/Dockerfile.primus-v26.8
verified: stand-in
verifiedNote: The stand-in has the lines that the edits change, and asks for TileLang and QuACK. The fork's setup.py was not read, and its dependencies are taken to be those of state-spaces/mamba.
readAgainst:
  - repository: https://github.com/AMD-AGI/Primus
    commit: 2d59b2d9d1c9ff813fff06f017aa04d24690c527
    files: [.github/workflows/docker-release/Dockerfile.primus-v26.8]
  - repository: https://github.com/AndreasKaratzas/mamba
    commit: ec233029b3b4b14bf0485d016cca4afd78975d91
    files: [csrc/selective_scan/uninitialized_copy.cuh]
  - repository: https://github.com/state-spaces/mamba
    commit: 6d531f237bf1fdd211036b7ea3f550f230fe43bf
    files: [csrc/selective_scan/selective_scan.cpp]
  - repository: https://github.com/state-spaces/mamba
    commit: 03302f6d2de9459f9eb03b000d92a426ee4fdc3e
    files: [pyproject.toml]
  - repository: https://github.com/state-spaces/mamba
    commit: 0348a3dd7cd7b5a997d0bce5131c42146cc09324
    files: [mamba_ssm/modules/mamba3.py]

source: https://github.com/AndreasKaratzas/mamba.git
versions: [enable-primus-hybrid-models]
needs:
  hip: its kernels are compiled with hipcc
  pytorch: it is a PyTorch extension
  triton: most of its kernels are written in it
requires: {math: "PyTorch's headers include those of hipBLAS and hipSPARSE"}
after: [causal-conv1d]
targets: [any]

buildPackages:
  - {unless: command -v ninja, install: [ninja-build]}
buildEnv:
  MAMBA_FORCE_BUILD: "TRUE"
  # Without this, newer revisions leave out the kernels of Mamba 1.
  MAMBA_KEEP_CUDA_BUILD: "TRUE"
  HIP_ARCHITECTURES: "{{targets.commas}}"
prepare:
  # PyTorch 2.14's headers need C++20.
  - if grep -q 'std=c++17' setup.py; then rockyard-tool edit 's/std=c\+\+17/std=c++20/g' setup.py; fi
  # Newer ROCm has a cuda::std of its own, which clashes with Mamba's alias.
  - header=csrc/selective_scan/uninitialized_copy.cuh
  - >-
    if grep -q 'namespace std *=' $header; then
    rockyard-tool edit '/namespace std *= *::std/d' $header && rockyard-tool edit 's/::cuda(::std::)/\1/g' $header; fi
  # ROCm 10.1's linker crashes on the backward kernels for complex weights, which no Mamba model has.
  - >-
    if grep -q 'bwd.*complex' setup.py; then
    rockyard-tool edit '/selective_scan_bwd_[a-z0-9]+_complex\.cu/d' setup.py &&
    rockyard-tool edit '/else if \(WTYPE == at::ScalarType::ComplexFloat/,+2d' csrc/selective_scan/selective_scan.cpp; fi

# It also asks for TileLang and QuACK, and imports without them. Primus's image removes TileLang, and QuACK is for CUDA.
wheels: no-deps
install:
  - python3 -m pip install --no-cache-dir einops packaging transformers

distribution: mamba_ssm
check:
  - name: Mamba's compiled module loads
    run: python3 -c 'import torch, selective_scan_cuda'
  - name: A Mamba layer runs forward and backward
    gpu: true
    run: |
      python3 -c '
      import torch
      from mamba_ssm import Mamba
      layer = Mamba(d_model=16, use_fast_path=False, device="cuda")
      layer(torch.ones(1, 8, 16, device="cuda")).sum().backward()
      assert layer.A_log.grad.isfinite().all()'
