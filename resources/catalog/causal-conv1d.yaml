format: 1
name: causal-conv1d
extends: python-git
group: Kernels
description: The causal convolution kernel that Mamba's layers use.
docs: https://github.com/AMD-AGI/Primus/blob/main/.github/workflows/docker-release/Dockerfile.primus-v26.8
verified: read
verifiedNote: Primus's image builds the pin in this way. Its setup.py was read at another commit.
readAgainst:
  - repository: https://github.com/AMD-AGI/Primus
    commit: 2d59b2d9d1c9ff813fff06f017aa04d24690c527
    files: [.github/workflows/docker-release/Dockerfile.primus-v26.8]
  - repository: https://github.com/Dao-AILab/causal-conv1d
    commit: 00f80e76f6170cea434d6f9d9bbe4bd6e64d22b3
    files: [setup.py]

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
  - if grep -q 'std=c++17' setup.py; then rockyard-tool edit 's/std=c\+\+17/std=c++20/g' setup.py; fi

distribution: causal_conv1d
check:
  - name: causal_conv1d's compiled module loads
    run: python3 -c 'import torch, causal_conv1d_cuda'
  - name: causal_conv1d runs its kernel
    gpu: true
    run: |
      python3 -c '
      import torch
      from causal_conv1d import causal_conv1d_fn
      result = causal_conv1d_fn(torch.ones(1, 8, 16, device="cuda"), torch.ones(8, 4, device="cuda"))
      assert result[0, 0, -1].item() == 4'
