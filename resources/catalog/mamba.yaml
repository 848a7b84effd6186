format: 1
name: mamba
extends: python-git
group: Kernels
description: Mamba's state-space layers, from the fork that Primus's hybrid models use.
docs: https://github.com/AMD-AGI/Primus/blob/main/.github/workflows/docker-release/Dockerfile.primus-v26.8
verified: stand-in
verifiedNote: The stand-in needs the GPU targets with commas and the source edits, and fails with TileLang or QuACK installed. The dependencies are those of state-spaces/mamba; the fork's were not read.

source: https://github.com/AndreasKaratzas/mamba.git
versions: [enable-primus-hybrid-models]
needs:
  hip: its kernels are compiled with hipcc
  pytorch: it is a PyTorch extension
requires: {math: "PyTorch's headers include those of hipBLAS and hipSPARSE"}
after: [causal-conv1d]
targets: [any]

buildPackages:
  - {unless: command -v ninja, install: [ninja-build]}
buildEnv:
  MAMBA_FORCE_BUILD: "TRUE"
  HIP_ARCHITECTURES: "{{targets.commas}}"
prepare:
  # PyTorch 2.14's headers need C++20.
  - sed -i 's/std=c++17/std=c++20/g' setup.py
  # Newer ROCm has a cuda::std of its own, which clashes with Mamba's alias.
  - sed -i -E '/namespace std *= *::std/d; s/::cuda(::std::)/\1/g' csrc/selective_scan/uninitialized_copy.cuh
  # ROCm 10.1's linker crashes on the backward kernels for complex weights, which no Mamba model has.
  - sed -i -E '/selective_scan_bwd_[a-z0-9]+_complex\.cu/d' setup.py
  - sed -i '/WTYPE == at::ScalarType::ComplexFloat/,+2d' csrc/selective_scan/selective_scan.cpp

# It also asks for TileLang and QuACK, which Primus's image leaves out. QuACK's CUDA compiler and FlyDSL abort a
# process that loads both.
wheels: no-deps
install:
  - python3 -m pip install --no-cache-dir einops packaging transformers

distribution: mamba_ssm
check:
  - {name: Mamba imports, run: "python3 -c 'import mamba_ssm'", gpu: true}
