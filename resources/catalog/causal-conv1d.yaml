format: 1
name: causal-conv1d
extends: python-git
group: Kernels
description: The causal convolution kernel that Mamba's layers use.
docs: https://github.com/AMD-AGI/Primus/blob/main/.github/workflows/docker-release/Dockerfile.primus-v26.8
verified: stand-in
verifiedNote: The stand-in needs the GPU targets with commas, C++20 and the switch that stops it downloading a wheel.

source: https://github.com/Dao-AILab/causal-conv1d.git
tagPrefix: v
versions: [e940ead2fd962c56854455017541384909ca669f, main]
needs:
  hip: its kernels are compiled with hipcc
  pytorch: it is a PyTorch extension
requires: {math: "PyTorch's headers include those of hipBLAS and hipSPARSE"}
targets: [any]

buildPackages:
  - {unless: command -v ninja, install: [ninja-build]}
setUp:
  - python3 -m pip install setuptools wheel packaging
buildEnv:
  CAUSAL_CONV1D_FORCE_BUILD: "TRUE"
  HIP_ARCHITECTURES: "{{targets.commas}}"
# PyTorch 2.14's headers need C++20.
prepare:
  - sed -i 's/std=c++17/std=c++20/g' setup.py

distribution: causal_conv1d
check:
  - {name: causal_conv1d imports, run: "python3 -c 'import causal_conv1d'", gpu: true}
