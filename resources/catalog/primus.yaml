format: 1
name: primus
group: Training
description: AMD's training framework with its Megatron-LM and TorchTitan, in /opt/Primus, and its Python requirements.
docs: https://github.com/AMD-AGI/Primus/blob/main/tools/installation/README.md
verified: stand-in
verifiedNote: The stand-in needs the submodule, a requirement from git and a folder that the user can compile in.

source: https://github.com/AMD-AGI/Primus.git
tagPrefix: v
versions: [f487a934fbc21def28077d5e919dad0b68ecaf9d, release/v26.8, main]
needs:
  pytorch: it trains PyTorch models
# Its requirements name torchao, which pip would otherwise take from PyPI.
after: [torchao]

build:
  - mkdir -p /out/opt/Primus
  - tar --exclude=.git -c . | tar -C /out/opt/Primus -x
  # Megatron compiles its data loader in its own folder on first use, and runs write their output here.
  - chmod -R a+rwX /out/opt/Primus

packages:
  - {unless: command -v git, install: [git, ca-certificates]}
  - unless: command -v make && command -v c++ && command -v python3-config
    install: [build-essential, python3-dev]
env:
  NVTE_FLASH_ATTN: "0"
  NVTE_FUSED_ATTN: "1"
install:
  - python3 -m pip install --no-cache-dir --requirement /opt/Primus/requirements.txt einops pybind11

check:
  - name: Primus has its Megatron-LM
    run: test -d /opt/Primus/primus && test -d /opt/Primus/third_party/Megatron-LM/megatron
