format: 1
name: torchao
extends: python-git
group: Training
description: PyTorch's quantisation and FP8 training library.
docs: https://github.com/AMD-AGI/Primus/blob/main/.github/workflows/docker-release/Dockerfile.primus-v26.8
verified: stand-in
verifiedNote: The stand-in needs the GPU targets and, at the pin, both source edits.

source: https://github.com/pytorch/ao.git
tagPrefix: v
versions: [e9c7bead90b840b280f97374308255957108ce47, main]
needs:
  hip: its kernels are compiled with hipcc
  pytorch: it is a PyTorch extension
requires: {math: "PyTorch's headers include those of hipBLAS and hipSPARSE"}
targets: [any]

buildPackages:
  - {unless: command -v ninja, install: [ninja-build]}

distribution: torchao
check:
  - {name: torchao imports, run: "python3 -c 'import torchao'", gpu: true}

variants:
  - when: {version: .*e9c7bead90b840b280f97374308255957108ce47}
    prepare:
      # torchtune's FP8 training fails without the padding.
      - "rockyard-tool edit 's/(pad_inner_dim: bool = )False/\\1True/' torchao/float8/config.py"
      # As in Primus's image, the code for hipBLASLt's scale vectors stays out.
      - sed -i 's/defined(HIPBLASLT_VEC_EXT)/0/' torchao/csrc/rocm/swizzle/swizzle.cpp
