format: 1
name: primus
group: Training
description: AMD's training framework with its Megatron-LM and TorchTitan, in /opt/Primus, and its Python requirements.
docs: https://github.com/AMD-AGI/Primus/blob/main/tools/installation/README.md
verified: stand-in
verifiedNote: The stand-in pins Primus-Turbo, has a data loader that the user compiles, and asks for a flash-linear-attention with the stale key. The source was read at other commits than the pin.
readAgainst:
  - repository: https://github.com/AMD-AGI/Primus
    commit: 2d59b2d9d1c9ff813fff06f017aa04d24690c527
    files: [.github/workflows/docker-release/Dockerfile.primus-v26.8]
  - repository: https://github.com/AMD-AGI/Primus
    commit: ecaf19cc44529048a9c0cd3d68f06f8c9a382e1e
    files: [.github/workflows/docker-release/Dockerfile.primus-v26.10]
  - repository: https://github.com/AMD-AGI/Primus
    commit: 06355ccecbe683fd65ec339243487fa916b5dd42
    files: [requirements.txt]
  - repository: https://github.com/AMD-AGI/Primus
    commit: 08bd91aae2ac8cbbfa6390e19a15f386cb92c887
    files: [primus/cli/main.py]
  - repository: https://github.com/AMD-AGI/Primus
    commit: 7830aaa16b37e9b3d7df3ece0ab2143d7f2db741
    files: [.github/workflows/ci.yaml]
  - repository: https://github.com/NVIDIA/Megatron-LM
    commit: 000a71707977cbffaf4d14d12f0f8d33049e4da3
    files: [megatron/core/datasets/Makefile]

source: https://github.com/AMD-AGI/Primus.git
tagPrefix: v
versions: [f487a934fbc21def28077d5e919dad0b68ecaf9d, release/v26.8, main]
needs:
  pytorch: it trains PyTorch models
  triton: Megatron and the hybrid models have kernels in it
# Its requirements name torchao, which pip would otherwise take from PyPI.
after: [torchao]
pins:
  primus-turbo: {file: .github/workflows/ci.yaml, match: 'PRIMUS_TURBO_COMMIT: *([0-9a-f]{40})'}

# The image installs these only after everything else is compiled, which is late to learn of a conflict.
prepare:
  - python3 -m pip install --no-cache-dir --requirement requirements.txt
build:
  - mkdir -p /out/opt/Primus
  - tar --exclude=.git -c . | tar -C /out/opt/Primus -x
  # Megatron compiles its data loader in its own folder on first use, and runs write their output here.
  - chmod -R a+rwX /out/opt/Primus

packages:
  - {unless: command -v git, install: [git, ca-certificates]}
  - {unless: command -v python, install: [python-is-python3]}
  - unless: command -v make && command -v c++ && command -v python3-config
    install: [build-essential, python3-dev]
env:
  NVTE_FLASH_ATTN: "0"
  NVTE_FUSED_ATTN: "1"
install:
  - python3 -m pip install --no-cache-dir --requirement /opt/Primus/requirements.txt einops pybind11
  # From 3.9 on, Triton refuses an autotuning key that is no argument of the kernel. flash-linear-attention 0.5.2 has one.
  - fla=$(python3 -c 'from importlib.util import find_spec as f; print(*getattr(f("fla"), "submodule_search_locations", []))')
  - kernels=$fla/ops/cp/chunk_delta_h.py stale="(key=\['HV', 'K', 'V'), 'BT'\]"
  - if grep -q -s -E "$stale" "$kernels"; then rockyard-tool edit "s/$stale/\1]/" "$kernels"; fi

check:
  - name: Primus's command line starts
    run: python3 /opt/Primus/primus/cli/main.py train --help
  - name: Megatron's data loader compiles and loads
    run: cd /opt/Primus/third_party/Megatron-LM/megatron/core/datasets && make && python3 -c 'import helpers_cpp'
  - name: Triton accepts the hybrid models' kernels, if this Primus has them
    gpu: true
    run: if rockyard-tool version fla-core 2>/dev/null; then python3 -c 'import fla.ops'; fi
