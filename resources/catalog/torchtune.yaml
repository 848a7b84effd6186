format: 1
name: torchtune
extends: python-git
group: Training
description: PyTorch's recipes for fine-tuning language models, and the tune command.
docs: https://github.com/AMD-AGI/Primus/blob/main/.github/workflows/docker-release/Dockerfile.primus-v26.8
verified: stand-in
verifiedNote: The stand-in needs torchao, the limit on huggingface-hub and, at the pin, the source edit.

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
  - {name: torchtune imports, run: "python3 -c 'import torchtune'", gpu: true}

variants:
  # As in Primus's image, mixtures of experts go without PyTorch's grouped matrix product.
  - when: {version: .*b4c98ac2a37f0397d64c22579aed415ce7264db6}
    prepare:
      - rockyard-tool edit 's/(use_grouped_mm = )True/\1False/' torchtune/modules/moe/utils.py
