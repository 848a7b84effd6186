format: 1
name: grouped-gemm
extends: python-git
group: Kernels
description: Grouped matrix products for Megatron's mixtures of experts, from a ROCm fork.
docs: https://github.com/AMD-AGI/Primus/blob/main/.github/workflows/docker-release/Dockerfile.primus-v26.8
verified: stand-in
verifiedNote: The stand-in fixes gfx942 and C++17 in its setup.py, as the fork does. The branch may have moved on from the commits that were read.
readAgainst:
  - repository: https://github.com/AMD-AGI/Primus
    commit: 2d59b2d9d1c9ff813fff06f017aa04d24690c527
    files: [.github/workflows/docker-release/Dockerfile.primus-v26.8]
  - repository: https://github.com/caaatch22/grouped_gemm
    commit: 7bda8b7e4c2878c9dcdc2224416b5151dc66597f
    files: [setup.py]
  - repository: https://github.com/caaatch22/grouped_gemm
    commit: 8c129c3aa37c959569174464a0fe9c7ed601e414
    files: [setup.py, grouped_gemm/backend.py]

source: https://github.com/caaatch22/grouped_gemm.git
versions: [rocm]
needs:
  hip: its kernels are compiled with hipcc
  pytorch: it is a PyTorch extension
requires: {math: "PyTorch's headers include those of hipBLAS and hipSPARSE"}
targets: [any]

buildPackages:
  - {unless: command -v ninja, install: [ninja-build]}
# Without a value, some revisions ask a GPU what it is. A ROCm build uses the value for nothing else.
buildEnv: {TORCH_CUDA_ARCH_LIST: "9.0"}
prepare:
  # PyTorch 2.14's headers need C++20.
  - if grep -q 'std=c++17' setup.py; then rockyard-tool edit 's/std=c\+\+17/std=c++20/g' setup.py; fi
  # PyTorch compiles for the recipe's targets only if setup.py names none.
  - if grep -q offload-arch=gfx setup.py; then rockyard-tool edit 's/f?"--offload-arch=gfx[0-9a-f]+",?//g' setup.py; fi

distribution: grouped_gemm
check:
  - name: grouped_gemm's compiled module loads
    run: python3 -c 'import torch, grouped_gemm_backend'
  - name: grouped_gemm multiplies two groups
    gpu: true
    run: |
      python3 -c '
      import torch
      from grouped_gemm.backend import gmm
      weights = torch.ones(2, 64, 64, device="cuda", dtype=torch.bfloat16)
      assert (gmm(weights[0], weights, torch.tensor([32, 32])) == 64).all()'
