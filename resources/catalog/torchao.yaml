format: 1
name: torchao
extends: python-git
group: Training
description: PyTorch's quantisation and FP8 training library.
docs: https://github.com/AMD-AGI/Primus/blob/main/.github/workflows/docker-release/Dockerfile.primus-v26.8
verified: read
verifiedNote: Primus's image builds the pin with the same two edits. The source was read at other commits, which don't confirm them.
readAgainst:
  - repository: https://github.com/AMD-AGI/Primus
    commit: 2d59b2d9d1c9ff813fff06f017aa04d24690c527
    files: [.github/workflows/docker-release/Dockerfile.primus-v26.8]
  - repository: https://github.com/pytorch/ao
    commit: 03b3188e8c9ab153d5da1108cd105f39c522675b
    files: [torchao/__init__.py]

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
  # Its own import hides a library that fails to load.
  - name: torchao's libraries load, and it converts a layer to FP8
    run: |
      python3 -c '
      import pathlib, torch, torchao
      from torchao.float8 import convert_to_float8_training
      for library in pathlib.Path(torchao.__file__).parent.glob("_C*.so"):
          torch.ops.load_library(str(library))
      assert type(convert_to_float8_training(torch.nn.Linear(16, 16))).__name__ == "Float8Linear"'

variants:
  - when: {version: .*e9c7bead90b840b280f97374308255957108ce47}
    prepare:
      # torchtune's FP8 training fails without the padding.
      - "rockyard-tool edit 's/(pad_inner_dim: bool = )False/\\1True/' torchao/float8/config.py"
      # As in Primus's image, the code for hipBLASLt's scale vectors stays out.
      - rockyard-tool edit 's/defined\(HIPBLASLT_VEC_EXT\)/0/' torchao/csrc/rocm/swizzle/swizzle.cpp
