format: 1
name: pytorch
group: Frameworks
description: "PyTorch for the image's ROCm: the base's own, AMD's wheels, or built from source."
docs: https://github.com/ROCm/TheRock/blob/main/RELEASES.md#installing-multi-arch-pytorch-python-packages
verified: stand-in
verifiedNote: No real PyTorch was installed or built. The source build follows TheRock's, without its packaging for wheels.
readAgainst:
  - repository: https://github.com/ROCm/TheRock
    commit: 0070a9f1e9e3fd6540af7f7d7e51ddbe3fd8477b
    files: [RELEASES.md]
  - repository: https://github.com/ROCm/TheRock
    commit: 0032408fb24ab0e85133abf40faf2f9004c06e23
    files: [external-builds/pytorch/build_prod_wheels.py]
  - repository: https://github.com/ROCm/pytorch
    commit: 012409c020eb17ed58c096dc1c71e2b51c3482d6
    files: [.ci/docker/ci_commit_pins/triton.txt]

shared: true
versions: [""]
options:
  from:
    default: auto
    choices: [auto, source]
    help: auto takes the PyTorch that goes with the recipe's ROCm, and builds from source only where there is none.

install:
  # AMD's PyTorch 2.12 for ROCm 7.14 has two nearly empty packs of kernels for gfx90a. The runtime prefers them to the
  # full one, and every kernel fails with hipErrorInvalidImage. See github.com/ROCm/TheRock/issues/7081.
  - &remove-empty-packs
    |-
    packs=$(python3 -c 'import importlib.util as u; print(u.find_spec("torch").origin[:-12])' 2>/dev/null)/.kpack
    for pack in "$packs"/torch_gfx90a:xnack[+-].kpack; do
      [ -f "$pack" ] && [ -f "${pack%:*}.kpack" ] || continue
      [ $(($(wc -c <"$pack") * 4)) -gt "$(wc -c <"${pack%:*}.kpack")" ] || rm "$pack" || exit
    done

check:
  - name: PyTorch is built for ROCm
    run: python3 -c 'import torch; assert torch.version.hip, "torch " + torch.__version__ + " is not a ROCm build"'
  - name: PyTorch runs a kernel on a GPU
    run: python3 -c 'import torch; assert torch.ones(8, device="cuda").sum().item() == 8'
    gpu: true
distribution: torch

variants:
  - when: {option.from: auto, rocm.from: base|spack}
    requires: {torch: no wheel is known to fit the base's ROCm}
  - when: {option.from: auto, rocm.from: spack}
    requires: {torch: Spack builds it only with py-torch+rocm~cuda among its specs}
  - when: {option.from: auto, rocm.from: base|spack}
    unless: {version: "", source: ""}
    refuse:
      problem: PyTorch comes with this image's ROCm, so its version or source would have no effect.
      advice: "Leave them empty, and choose the version with the base or Spack's spec. Or set its option 'from' to source."

  - when: {option.from: auto, rocm.from: wheels}
    source: "{{rocm.source}}"
    versions: [2.14.0, 2.13.0, 2.12.0]
    releases:
      url: "{{rocm.source}}torch/"
      match: torch-([0-9][0-9a-z.]*)(?:\+|%2B)rocm
    requires: {math: "it calls rocBLAS, MIOpen and RCCL"}
    provides: [torch]
    # torch brings the ROCm that it was built for, so each wheel is named down to its +rocm suffix. The rest of a
    # version can't be guessed: ROCm 10.1.0 has torchvision 0.29.0a0 and torchaudio 2.11.0.3.
    install:
      - rocm=$(rocm-sdk version)
      - >-
        newest() { listed=$(python3 -m pip index versions --pre --index-url {{source}} "$1" 2>&1) || echo "$listed" >&2;
        echo "$listed" | tr ', ' '\n\n' | grep -m 1 -x -E "$2([.a-z][^+]*)?[+]rocm$rocm" ||
        { echo "ERROR: The index has no $1 $2 for ROCm $rocm and this Python. Choose another version, or build PyTorch from source." >&2; false; }; }
      - torch=$(newest torch {{version}})
      - minor=$(echo "$torch" | cut -d. -f2)
      - vision=$(newest torchvision "0.$((minor + 15))")
      - audio=$(newest torchaudio "2.$((minor<11?minor:11))")
      - devices={{targets.devices}}
      - python3 -m pip install --no-cache-dir --index-url {{source}} "rocm==$rocm"
        "torch[$devices]==$torch" "torchvision[$devices]==$vision" "torchaudio==$audio"
      - *remove-empty-packs
  - when: {option.from: auto, rocm.from: wheels, rocm.version: '10\.0\..*'}
    versions: [2.13.0, 2.12.0, 2.11.0]
  - when: {option.from: auto, rocm.from: wheels, rocm.version: '7\..*'}
    versions: [2.12.0, 2.11.0]

  - unless: {option.from: auto, rocm.from: base|spack|wheels}
    source: https://github.com/ROCm/pytorch.git
    tagPrefix: v
    versions: [release/2.14, release/2.13, release/2.12]
    needs: {hip: its kernels are compiled with hipcc}
    requires: {math: "it links to rocBLAS, rocSOLVER, rocFFT, MIOpen and RCCL"}
    provides: [torch]
    targets: [any]
    note: Building PyTorch takes hours. It gives torch alone, without torchvision or torchaudio. torch.compile needs triton.
    pins:
      triton: {file: .ci/docker/ci_commit_pins/triton.txt, match: '(\S+)'}
    diskGigabytes: 40
    packages:
      - unless: python3 -c "import pip"
        install: [python3-pip]
    buildPackages:
      - unless: command -v c++ && command -v pkg-config && rockyard-tool has-python-headers
        install: [build-essential, pkg-config, python3-dev]
      - unless: test -d /opt/rocm/lib/rocm_sysdeps
        install: [libdrm-dev, liblzma-dev]
    prepare:
      - python3 tools/amd_build/build_amd.py
      - rockyard-tool build-needs
    gigabytesPerJob: 3
    buildEnv: {USE_ROCM: "1", USE_CUDA: "0", USE_MPI: "0", USE_NUMA: "0", BUILD_TEST: "0"}
    build:
      - rocm=$(rockyard-tool rocm-path)
      - export ROCM_PATH="$rocm" CMAKE_PREFIX_PATH="$rocm"
      # TheRock's headers include its own copies of libdrm and others.
      - bundled=$rocm/lib/rocm_sysdeps
      - export CXXFLAGS="-I$bundled/include -I$rocm/include/roctracer $CXXFLAGS" LDFLAGS="-L$bundled/lib $LDFLAGS"
        PKG_CONFIG_PATH="$bundled/lib/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}"
      - if [ -d "$rocm/lib/host-math" ]; then
        export BLAS=OpenBLAS OpenBLAS_HOME="$rocm/lib/host-math" OpenBLAS_LIB_NAME=rocm-openblas; fi
      # AOTriton stops the build if it supports none of the targets.
      - case {{targets.commas}} in *gfx90a*|*gfx942*|*gfx950*|*gfx11*|*gfx12*) ;;
        *) export USE_FLASH_ATTENTION=0 USE_MEM_EFF_ATTENTION=0;; esac
      - rockyard-tool build-wheel
    # The other two work only with the torch that they were compiled for.
    uninstall:
      - python3 -m pip uninstall -qq -y torch torchvision torchaudio
    wheels: true
    install: []
  - when: {rocm.version: '7\..*'}
    unless: {option.from: auto, rocm.from: base|spack|wheels}
    versions: [release/2.12, release/2.11]
