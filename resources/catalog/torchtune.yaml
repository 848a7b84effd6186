format: 1
name: torchtune
extends: python-git
group: Training
description: PyTorch's recipes for fine-tuning language models, and the tune command.
docs: https://github.com/AMD-AGI/Primus/blob/main/.github/workflows/docker-release/Dockerfile.primus-v26.8
verified: read
verifiedNote: Primus's image builds the pin with the same edit. The source was read at other commits.
readAgainst:
  - repository: https://github.com/AMD-AGI/Primus
    commit: 2d59b2d9d1c9ff813fff06f017aa04d24690c527
    files: [.github/workflows/docker-release/Dockerfile.primus-v26.8]
  - repository: https://github.com/pytorch/torchtune
    commit: 8821ba147610d1cec3276007f535d32c2fdc02e6
    files: [torchtune/modules/moe/utils.py]
  - repository: https://github.com/pytorch/torchtune
    commit: 01cbd6be52f1d0d2c6de70c2478ffef1d570b363
    files: [torchtune/__init__.py]
  - repository: https://github.com/pytorch/torchtune
    commit: 0001f22bfedd3729d9044f146380f81af039549d
    files: [torchtune/_cli/tune.py]

source: https://github.com/pytorch/torchtune.git
tagPrefix: v
versions: [b4c98ac2a37f0397d64c22579aed415ce7264db6, main]
needs:
  pytorch: it trains PyTorch models
  torchao: it can't be imported without it

# Given huggingface-hub 2, pip goes back to a tokenizers so old that it has no wheel.
wheels: no-deps
install:
  - python3 -m pip install --no-cache-dir torchtune 'huggingface-hub<2'

distribution: torchtune
check:
  - {name: tune lists its recipes, run: tune ls}

variants:
  # As in Primus's image, mixtures of experts go without PyTorch's grouped matrix product.
  - when: {version: .*b4c98ac2a37f0397d64c22579aed415ce7264db6}
    prepare:
      - rockyard-tool edit 's/(use_grouped_mm = )True/\1False/' torchtune/modules/moe/utils.py
