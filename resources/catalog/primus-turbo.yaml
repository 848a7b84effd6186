format: 1
name: primus-turbo
extends: python-git
group: Training
description: Primus's own attention, GEMM and mixture-of-experts operators. Some of them call aiter.
docs: https://github.com/AMD-AGI/Primus/blob/main/tools/installation/README.md
verified: stand-in
verifiedNote: The stand-in needs the submodule, the tags and the GPU targets, pins FlyDSL, and asks for PyPI's Triton. Built without rocSHMEM, so DeepEP works within one machine only.

source: https://github.com/AMD-AGI/Primus-Turbo.git
tagPrefix: v
versions: [9c645c5fe1c9179a4a26373466d8637801185d87, main]
needs:
  hip: its kernels are compiled with hipcc
  pytorch: it is a PyTorch extension
requires: {math: "PyTorch's headers include those of hipBLAS and hipSPARSE"}
# Each of these pins FlyDSL. As in Primus's image, Turbo's pin wins.
after: [aiter, flydsl]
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
  - if [ -f $kernels ]; then sed -i -E '/^ {8}"BLOCK_DMODEL",$/d' $kernels; fi

# All its requirements but Triton: some revisions pin PyPI's, which crashes next to ROCm's LLVM.
wheels: no-deps
install:
  - >-
    python3 -c 'from importlib.metadata import requires; print(*requires("primus-turbo"), sep="\n")'
    >/tmp/turbo-requirements.txt
  - sed -i -E '/^triton\b/d; /extra *==/d' /tmp/turbo-requirements.txt
  - python3 -m pip install --no-cache-dir --requirement /tmp/turbo-requirements.txt
  - rm /tmp/turbo-requirements.txt

distribution: primus-turbo
check:
  - {name: Primus-Turbo imports, run: "python3 -c 'import primus_turbo.pytorch'", gpu: true}
warningCommand: python3 -m pip check | grep -i 'has requirement flydsl'

variants:
  - when:
      version: .*9c645c5fe1c9179a4a26373466d8637801185d87
      with.aiter: main|v?0\.1\.[2-9][0-9](\..*)?
    refuse:
      problem: This Primus-Turbo needs FlyDSL 0.2.4, and aiter from v0.1.20 on needs 0.3 or later.
      advice: Choose aiter v0.1.19, or Primus's own pin b4d9154d125e09efbe098d986e40fea3549c1244, or a newer Primus-Turbo.
