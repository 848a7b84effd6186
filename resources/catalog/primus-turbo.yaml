format: 1
name: primus-turbo
extends: python-git
group: Training
description: Primus's own attention, GEMM and mixture-of-experts operators. Some of them call aiter.
docs: https://github.com/AMD-AGI/Primus/blob/main/tools/installation/README.md
verified: stand-in
verifiedNote: The stand-in takes its version from a tag, pins FlyDSL and aiter, and asks for PyPI's Triton. The source was read at other commits than the pin. Built without rocSHMEM, so DeepEP works within one machine only.
readAgainst:
  - repository: https://github.com/AMD-AGI/Primus
    commit: 2d59b2d9d1c9ff813fff06f017aa04d24690c527
    files: [.github/workflows/docker-release/Dockerfile.primus-v26.8]
  - repository: https://github.com/AMD-AGI/Primus
    commit: ecaf19cc44529048a9c0cd3d68f06f8c9a382e1e
    files: [.github/workflows/docker-release/Dockerfile.primus-v26.10]
  - repository: https://github.com/AMD-AGI/Primus-Turbo
    commit: 00ec3a847e6bc01fbb11387cce8a89f4b4556d9c
    files: [setup.py]
  - repository: https://github.com/AMD-AGI/Primus-Turbo
    commit: 0b7c70c5d4c1a0557e5693efaeaa0dcd579e0c3f
    files: [pyproject.toml]
  - repository: https://github.com/AMD-AGI/Primus-Turbo
    commit: 02eca7d6df626afae64cf7e245da8c65bee0944e
    files: [tools/build_utils.py]
  - repository: https://github.com/AMD-AGI/Primus-Turbo
    commit: c98694b0a0b354e1d171284c676da8d5ad536c37
    files: [primus_turbo/common/aiter_utils.py]
  - repository: https://github.com/AMD-AGI/Primus-Turbo
    commit: 052a452ab0efd908c5076674f406282a84b1d01a
    files: [primus_turbo/pytorch/__init__.py]

source: https://github.com/AMD-AGI/Primus-Turbo.git
tagPrefix: v
versions: [9c645c5fe1c9179a4a26373466d8637801185d87, main]
needs:
  hip: its kernels are compiled with hipcc
  pytorch: it is a PyTorch extension
  triton: many of its kernels are written in it
requires: {math: "PyTorch's headers include those of hipBLAS and hipSPARSE"}
# aiter pins FlyDSL too. As in Primus's image, Turbo's pin wins.
after: [aiter, flydsl]
pins:
  aiter: {file: primus_turbo/common/aiter_utils.py, match: 'AITER_GIT_TAG = "([^"]+)"'}
  flydsl: {file: setup.py, match: 'flydsl==([0-9][0-9A-Za-z.]*)'}
targets: [gfx942, gfx950, gfx1250]

buildPackages:
  - {unless: command -v ninja, install: [ninja-build]}
buildEnv:
  PRIMUS_TURBO_FRAMEWORK: PYTORCH
  HCC_AMDGPU_TARGET: "{{targets.commas}}"
  # Left to search, it takes ROCm's wheels for a rocSHMEM, and then fails to link.
  ROCSHMEM_HOME: /nonexistent
gigabytesPerJob: 4
prepare:
  # Its version is the nearest tag.
  - >-
    if [ -e .git ] && ! git describe --tags 2>/dev/null; then
    git fetch --quiet --tags --no-recurse-submodules $(test ! -e .git/shallow || echo --unshallow) {{source}}
    "$(git rev-parse HEAD)"; fi
  # From 3.9 on, Triton refuses an autotuning key that is no argument of the kernel.
  - kernels=primus_turbo/triton/attention/attention_kernel.py
  - stale='^ {8}"BLOCK_DMODEL",$'
  - if grep -q -s -E "$stale" $kernels; then rockyard-tool edit "/$stale/d" $kernels; fi

# All its requirements but Triton: some revisions pin PyPI's, which crashes next to ROCm's LLVM.
wheels: no-deps
install:
  - &list python3 -c 'import importlib.metadata as m; print(*m.requires("primus-turbo"), sep="\n")' >/tmp/turbo-requirements.txt
  - sed -E '/^triton\b|extra *==/d' /tmp/turbo-requirements.txt | python3 -m pip install --no-cache-dir -r /dev/stdin
  - rm /tmp/turbo-requirements.txt

distribution: primus-turbo
check:
  # Importing the package would also ask the GPU what it is.
  - name: Primus-Turbo's compiled operators load
    run: |
      python3 -c '
      import ctypes, importlib.metadata, torch
      library = next(f for f in importlib.metadata.files("primus-turbo") if f.match("pytorch/_C.*so"))
      ctypes.CDLL(str(library.locate()))'
  - {name: Primus-Turbo imports with all its kernels, run: "python3 -c 'import primus_turbo.pytorch'", gpu: true}
warningCommand: python3 -m pip check | grep -i 'has requirement flydsl'

variants:
  # A FlyDSL that the recipe names stays.
  - when: {with.flydsl: .*}
    install:
      - *list
      - sed -E '/^(triton|flydsl)\b|extra *==/d' /tmp/turbo-requirements.txt | python3 -m pip install --no-cache-dir -r /dev/stdin
      - rm /tmp/turbo-requirements.txt
