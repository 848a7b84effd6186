format: 1
name: vllm
extends: python-git
group: Serving
description: vLLM's server and engine for language models, compiled for your GPUs, in place of any vLLM that the base has.
docs: https://docs.vllm.ai/en/latest/getting_started/installation/gpu/
verified: stand-in
verifiedNote: >-
  The stand-in pins aiter and wants its requirements first. No model was served. vLLM's own image also patches ROCm's
  runtime, and has MoRI, NIXL and the Rust front end, which this lacks.
readAgainst:
  - repository: https://github.com/vllm-project/vllm
    commit: 00a34ecd2971efadda9cf7571fe872cd4ff4e14c
    files: [docker/Dockerfile.rocm_base]
  - repository: https://github.com/vllm-project/vllm
    commit: 00305ee518727effd01deeffc47b46282ba29a4b
    files: [docker/Dockerfile.rocm]
  - repository: https://github.com/vllm-project/vllm
    commit: 0218c5fcb58537891b4e3d0dbc062a19a54f4026
    files: [requirements/rocm.txt]
  - repository: https://github.com/vllm-project/vllm
    commit: 000a1ee93b2ddc3cb06c62a71fe769c789cbf7b1
    files: [CMakeLists.txt]
  - repository: https://github.com/vllm-project/vllm
    commit: 0d67a827746da84d972ae1d0f7499323aa224cfa
    files: [setup.py]
  - repository: https://github.com/vllm-project/vllm
    commit: 001b8f528597ce947797c189fb08c30c2d496915
    files: [vllm/platforms/rocm.py]
  # A fork, for later revisions of these two.
  - repository: https://github.com/clanker25/vllm
    commit: 08e4511c8c687d2a117a3065c139bbcef105f776
    files: [setup.py]
  - repository: https://github.com/clanker25/vllm
    commit: 46444d1616ab6c67d9cf50d7e3cce2fe4974ce93
    files: [pyproject.toml]

source: https://github.com/vllm-project/vllm.git
tagPrefix: v
versions: [v0.34.0, v0.33.0, main]
needs:
  hip: its kernels are compiled with ROCm's compiler
  pytorch: it is a PyTorch extension
  triton: many of its kernels are written in Triton
  amdsmi: it finds the GPUs through AMD SMI
requires: {math: "PyTorch's CMake files look for rocBLAS and its kin"}
after: [aiter, flash-attention]
pins:
  aiter: {file: docker/Dockerfile.rocm_base, match: '^ARG AITER_BRANCH="?([^"\s]+)'}
targets: [gfx906, gfx908, gfx90a, gfx942, gfx950, gfx1030, gfx1100, gfx1101, gfx1102, gfx1103, gfx1150, gfx1151, gfx1152,
  gfx1153, gfx1200, gfx1201]

buildPackages:
  - unless: command -v pkg-config && test -f /usr/include/libdrm/drm.h && test -f /usr/include/numa.h
    install: [pkg-config, libdrm-dev, libnuma-dev]
setUp:
  # Otherwise pip would fetch PyPI's, which is for CUDA and fails on its import.
  - >-
    rockyard-tool version torchvision ||
    { echo "ERROR: vLLM needs the torchvision that goes with the image's PyTorch. Choose a base that has it, or ROCm's wheels." >&2; false; }
  - python3 -m pip install 'cmake>=3.26.1,<4' ninja
# setup.py stops without its run-time requirements.
prepare:
  - before=$(python3 -m pip list --format=freeze)
  - python3 -m pip install --requirement requirements/rocm.txt
  - >-
    ! python3 -m pip list --format=freeze | grep -i '^nvidia[-_]' | grep -v -x -F "$before" ||
    { echo "ERROR: vLLM's requirements brought in the NVIDIA packages above. Choose another version of vLLM." >&2; false; }
buildEnv: {VLLM_TARGET_DEVICE: rocm}
gigabytesPerJob: 4

# As in vLLM's own image. Without the last, a process with PyTorch 2.12 can hang as it ends.
env:
  HIP_FORCE_DEV_KERNARG: "1"
  HSA_NO_SCRATCH_RECLAIM: "1"
  ROCPROFILER_QUEUE_INTERPOSITION: "0"

distribution: vllm
# vLLM itself only warns of a module that fails to load. Its command line needs a GPU even for --help.
check:
  - name: vLLM's compiled modules load
    run: python3 -c 'import torch, vllm._C, vllm._rocm_C'
  - name: vLLM runs a kernel
    run: |
      python3 -c 'if 1:
        import torch, vllm._custom_ops
        x, out = (torch.ones(8, width, dtype=torch.float16, device="cuda") for width in (256, 128))
        torch.ops._C.silu_and_mul(out, x)
        assert abs(out.sum().item() / 1024 - 0.731) < 0.01'
    gpu: true
  - {name: vLLM's server reads its options, run: vllm serve --help, gpu: true}

variants:
  - when: {with.aiter: .*}
    note: vLLM uses aiter only when VLLM_ROCM_USE_AITER=1 is set.
  - unless: {rocm.from: base|wheels|spack}
    refuse: &no-torchvision
      problem: vLLM needs torchvision, which a PyTorch that is built from source comes without.
      advice: Take PyTorch from ROCm's wheels, or from a base that has it.
  - when: {with.pytorch: '(?!latest|[0-9]+\.).+'}
    refuse: *no-torchvision
  - when: {python: '2\..*|3\.[0-9]'}
    refuse:
      problem: vLLM needs Python 3.10 or later, and the base's is older.
      advice: Choose a newer base, such as one on Ubuntu 24.04.
