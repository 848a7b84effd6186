format: 1
name: pytorch
group: Frameworks
description: "PyTorch for the image's ROCm: the base's own, AMD's wheels, or built from source."
docs: https://github.com/ROCm/TheRock/blob/main/RELEASES.md#installing-multi-arch-pytorch-python-packages
verified: stand-in
verifiedNote: The source build follows TheRock's external-builds/pytorch, without its packaging for wheels.

shared: true
versions: [""]
options:
  from:
    default: auto
    choices: [auto, source]
    help: auto takes the PyTorch that goes with the recipe's ROCm, and builds from source only where there is none.

check:
  - name: PyTorch is built for ROCm
    run: python3 -c 'import torch; assert torch.version.hip, "torch " + torch.__version__ + " is not a ROCm build"'
  - name: PyTorch sees a GPU
    run: python3 -c 'import torch; assert torch.cuda.is_available()'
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
    note: Building PyTorch takes hours. It gives torch alone, without torchvision, torchaudio or Triton.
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
  - when: {rocm.version: '7\..*'}
    unless: {option.from: auto, rocm.from: base|spack|wheels}
    versions: [release/2.12, release/2.11]
