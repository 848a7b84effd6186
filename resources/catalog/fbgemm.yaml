format: 1
name: fbgemm
extends: python-git
group: Kernels
description: FBGEMM's GPU kernels for the embedding tables of recommendation models.
docs: https://docs.pytorch.org/FBGEMM/fbgemm_gpu/development/BuildInstructions.html
verified: stand-in
verifiedNote: The stand-in sets its own number of jobs, as the real setup.py does. The edits and BUILD_ROCM_VERSION follow Primus's image, and the source was read at other commits than the pin.
readAgainst:
  - repository: https://github.com/AMD-AGI/Primus
    commit: 2d59b2d9d1c9ff813fff06f017aa04d24690c527
    files: [.github/workflows/docker-release/Dockerfile.primus-v26.8]
  - repository: https://github.com/AMD-AGI/Primus
    commit: ecaf19cc44529048a9c0cd3d68f06f8c9a382e1e
    files: [.github/workflows/docker-release/Dockerfile.primus-v26.10]
  - repository: https://github.com/ROCm/FBGEMM
    commit: 061cb5e2557a22c584db48bba535f04494ab7557
    files: [fbgemm_gpu/setup.py]
  - repository: https://github.com/pytorch/FBGEMM
    commit: 016153e106f5cab1e507a1e3b6f1c568f93b7214
    files: [fbgemm_gpu/requirements.txt]
  - repository: https://github.com/pytorch/FBGEMM
    commit: a2fdc909f58345aa157cb2719d21090b66d5701a
    files: [cmake/modules/RocmSetup.cmake]

source: https://github.com/pytorch/FBGEMM.git
tagPrefix: v
versions: [80bd3c077dc41b55cd16ed4dcad15cf7c1c1d76a, main]
needs:
  hip: its kernels are compiled with hipcc
  pytorch: it is a PyTorch extension
requires: {math: "PyTorch's headers include those of hipBLAS and hipSPARSE"}
targets: [any]

packages:
  - install: [libtbb12, libnuma1]
buildPackages:
  - install: [libtbb-dev, libnuma-dev]
  # setup.py runs it once everything is compiled.
  - {unless: command -v python, install: [python-is-python3]}
gigabytesPerJob: 4
build:
  - cd fbgemm_gpu
  - python3 -m pip install --requirement requirements.txt 'cmake<4' 'setuptools<81' wheel
  # It knows ROCm 10 by the number that Primus's image gives it.
  - BUILD_ROCM_VERSION=$(rockyard-tool rocm-version | sed -E 's/^[0-9]{2}\..*/7.15/' | cut -d. -f1,2)
  - export BUILD_ROCM_VERSION
  - flags='-DTORCH_USE_HIP_DSA -Wno-unused-value'
  # setup.py overwrites CMAKE_BUILD_PARALLEL_LEVEL.
  - python3 setup.py bdist_wheel -j "$MAX_JOBS" --build-target=default --build-variant=rocm
    -DHIP_ROOT_DIR="$(rockyard-tool rocm-path)" -DAMDGPU_TARGETS={{targets.semicolons}}
    -DCMAKE_C_FLAGS="$flags" -DCMAKE_CXX_FLAGS="$flags"
  - install -D -m 644 -t "$WHEELS" dist/*.whl

# Each channel and variant is a distribution of its own, and all have the same files.
uninstall:
  - python3 -m pip uninstall --yes fbgemm_gpu fbgemm_gpu_nightly fbgemm_gpu_rocm fbgemm_gpu_nightly_rocm

check:
  - name: FBGEMM's compiled operators load
    run: python3 -c 'import torch, fbgemm_gpu; torch.ops.fbgemm.asynchronous_complete_cumsum'
  - name: FBGEMM runs a kernel
    gpu: true
    run: |
      python3 -c '
      import torch, fbgemm_gpu
      assert torch.ops.fbgemm.asynchronous_complete_cumsum(torch.tensor([1, 2], device="cuda")).tolist() == [0, 1, 3]'

variants:
  # ROCm 10's compiler warns of each ignored HIP result, and its hipCUB has no CTA_SYNC.
  - when: {version: .*80bd3c077dc41b55cd16ed4dcad15cf7c1c1d76a}
    prepare:
      - rockyard-tool edit 's/(-Wno-error=attributes)\)/\1 -Wno-error=unused-value)/' cmake/modules/CppLibrary.cmake
      - rockyard-tool edit 's/(-Wno-unused-result)\)/\1 -Wno-unused-value)/' cmake/modules/RocmSetup.cmake
      - rockyard-tool edit 's/cub::CTA_SYNC/__syncthreads/g' fbgemm_gpu/src/sparse_ops/sparse_async_batched_cumsum.cu
  # From the nightly of 31 October 2026 on.
  - when:
      version: .*80bd3c077dc41b55cd16ed4dcad15cf7c1c1d76a
      rocm.version: '10\.(3(?!\.0a2026(0|10[0-2]|1030))|[4-9]).*'
    refuse:
      problem: This FBGEMM doesn't compile with ROCm 10.3, whose FindHIP.cmake gives HIP's options to GCC too.
      advice: Choose ROCm 10.2 or older, or a newer FBGEMM.
