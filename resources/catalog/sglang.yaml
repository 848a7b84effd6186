format: 1
name: sglang
extends: python-git
group: Serving
description: SGLang's server for language models, with its kernels compiled for one GPU target.
docs: https://github.com/sgl-project/sglang/blob/main/docker/rocm.Dockerfile
verified: stand-in
verifiedNote: >-
  The stand-in pins aiter, and has a list of requirements for each PyTorch. No model was served. Built without Rust, which
  some multimodal models use, and without the diffusion models, gateway, TileLang and Mooncake of SGLang's own image.
readAgainst:
  - repository: https://github.com/sgl-project/sglang
    commit: 004ae46fa39b5524a7f96575ec3c3f52e9c4aee0
    files: [docker/rocm.Dockerfile]
  - repository: https://github.com/sgl-project/sglang
    commit: 421336c892715baacfae1548964c4376a8903ecd
    files: [docker/rocm-gfx1151.Dockerfile]
  - repository: https://github.com/sgl-project/sglang
    commit: 0005ce2e050c55bdb0c871c35d6ff2ac10dc9bba
    files: [python/pyproject_other.toml]
  - repository: https://github.com/sgl-project/sglang
    commit: 0057abea41fceae867b023fc2962c340e11990de
    files: [python/setup.py]
  - repository: https://github.com/sgl-project/sglang
    commit: 16049231d96aebd562f90ce7bc4c5d8d04abdeb7
    files: [python/sglang/kernels/aot/setup_rocm.py]
  - repository: https://github.com/sgl-project/sglang
    commit: 258d2a90dbb9c6f7038d64ad3674296eaa68d568
    files: [python/sglang/kernels/aot/pyproject_rocm.toml]
  - repository: https://github.com/sgl-project/sglang
    commit: 146ba291c0566f2e7fc03fee115c8b4ebfc1da4c
    files: [python/sglang/kernels/aot/python/sgl_kernel/load_utils.py]

source: https://github.com/sgl-project/sglang.git
tagPrefix: v
versions: [v0.5.23, main]
needs:
  hip: its kernels are compiled with hipcc, also at run time
  pytorch: it is a PyTorch extension
  triton: many of its kernels are written in Triton
  aiter: on ROCm it does not import without aiter
  amdsmi: it asks AMD SMI how the GPUs are connected
requires: {math: "PyTorch's headers include those of hipBLAS and hipSPARSE"}
pins:
  aiter: {file: docker/rocm.Dockerfile, match: '^ENV AITER_COMMIT_DEFAULT="?([^"\s]+)'}
targets: [gfx942, gfx950, gfx1100, gfx1101, gfx1102, gfx1200, gfx1201, gfx1250]
options:
  subdirectory: {default: python, help: The folder that holds pyproject_other.toml}

setUp:
  # Otherwise pip would fetch PyPI's, which is for CUDA and fails on its import.
  - >-
    rockyard-tool version torchvision ||
    { echo "ERROR: SGLang needs the torchvision that goes with the image's PyTorch. Choose a base that has it, or ROCm's wheels." >&2; false; }
prepare:
  - cd ./{{option.subdirectory}}
  - cp pyproject_other.toml pyproject.toml
  # SGLang has an extra for each PyTorch that it knows, and srt_hip for the rest. They name each other, which can send
  # pip round in circles. What comes from git is optional.
  - |-
    python3 -c 'if 1:
        import importlib, importlib.metadata, re, sys
        toml = importlib.import_module("tomllib" if sys.version_info >= (3, 11) else "pip._vendor.tomli")
        extras = toml.load(open("pyproject.toml", "rb"))["project"]["optional-dependencies"]
        torch = "torch==" + importlib.metadata.version("torch").split("+")[0]
        def show(extra):
            for line in extras[extra]:
                if own := re.fullmatch(r"sglang\[(.*)\]", line):
                    for name in own[1].split(","): show(name.strip())
                elif "git+" not in line: print(line)
        show(next((name for name in extras if name.startswith("srt_hip") and torch in extras[name]), "srt_hip"))' >/tmp/sglang.txt
  - before=$(python3 -m pip list --format=freeze)
  - python3 -m pip install --requirement /tmp/sglang.txt
  - >-
    ! python3 -m pip list --format=freeze | grep -i '^nvidia[-_]' | grep -v -x -F "$before" ||
    { echo "ERROR: SGLang's requirements brought in the NVIDIA packages above. Choose another version of SGLang." >&2; false; }
buildEnv:
  AMDGPU_TARGET: "{{targets.commas}}"
  SGLANG_BUILD_RUST_EXTS: none
gigabytesPerJob: 4
build:
  - cd ./{{option.subdirectory}}
  # First, or this wheel would take in all that compiling the kernels leaves in its folders.
  - rockyard-tool build-wheel
  - install -D -m 644 /tmp/sglang.txt /out/opt/sglang/requirements.txt
  - if [ -d sglang/kernels/aot ]; then cd sglang/kernels/aot; else cd ../sgl-kernel; fi
  - cp pyproject_rocm.toml pyproject.toml
  - rockyard-tool build-needs
  # From 2.14 on, PyTorch's headers refuse C++17.
  - >-
    if grep -q 'std=c++17' setup_rocm.py && rockyard-tool version torch | grep -q -v -E '^2\.([0-9]|1[0-3])\.'; then
    rockyard-tool edit 's/std=c\+\+17/std=c++20/' setup_rocm.py; fi
  - python3 setup_rocm.py bdist_wheel --dist-dir "$WHEELS"

# The kernels have had both names, for the same files.
uninstall:
  - python3 -m pip uninstall --yes sgl-kernel sglang-kernel
install:
  - python3 -m pip install --no-cache-dir --requirement /opt/sglang/requirements.txt
env:
  HIP_FORCE_DEV_KERNARG: "1"
  HSA_NO_SCRATCH_RECLAIM: "1"
  # What it compiles at run time is linked with a bare -lamdhip64.
  LIBRARY_PATH: /opt/rocm/lib:$LIBRARY_PATH
  SGLANG_USE_AITER: "1"

distribution: sglang
check:
  - name: SGLang's compiled kernels load
    run: python3 -c 'import sgl_kernel'
  - name: SGLang runs a kernel
    run: |
      python3 -c 'if 1:
        import torch, sgl_kernel
        out = sgl_kernel.silu_and_mul(torch.ones(8, 256, dtype=torch.float16, device="cuda"))
        assert abs(out.sum().item() / 1024 - 0.731) < 0.01'
    gpu: true
  - {name: SGLang's server reads its options, run: python3 -m sglang.launch_server --help, gpu: true}

variants:
  - when: {targets: 'gfx1(1..|20.)'}
    env: {SGLANG_USE_AITER: "0"}
    note: Only recent versions compile for a Radeon. Start the server with --attention-backend triton.
  - when: {targets: gfx1250}
    pins:
      aiter: {file: docker/rocm.Dockerfile, match: '(?s) AS gfx1250\b.*?^ENV AITER_COMMIT_DEFAULT="?([^"\s]+)'}
    note: For gfx1250, SGLang's own image also reverts some commits of aiter, and builds it with ENABLE_CK=0.
  - unless: {rocm.from: base|wheels|spack}
    refuse: &no-torchvision
      problem: SGLang needs torchvision, which a PyTorch that is built from source comes without.
      advice: Take PyTorch from ROCm's wheels, or from a base that has it.
  - when: {with.pytorch: '(?!latest|[0-9]+\.).+'}
    refuse: *no-torchvision
  - when: {python: '2\..*|3\.([0-9]|1[4-9])'}
    refuse:
      problem: SGLang and its requirements need a Python from 3.10 to 3.13, and the base has another.
      advice: Choose another base, such as one on Ubuntu 24.04.
  - when: {targets: '.+ .+'}
    refuse:
      problem: SGLang's kernels are compiled for one GPU target, and the recipe has several.
      advice: Build an image for each target.
