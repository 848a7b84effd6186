format: 1
name: jax
group: Frameworks
description: JAX with its ROCm plugin, from AMD's wheels or built from source.
docs: https://github.com/ROCm/TheRock/blob/main/external-builds/jax/README.md
verified: stand-in
verifiedNote: JAX 0.11 needs Python 3.12, which the stand-in doesn't enforce. Upstream builds from source only on
  TheRock's wheels.

shared: true
versions: [0.11.1, 0.11.2]
needs: {hip: its plugin loads the ROCm runtime}
requires: {math: "its plugin calls rocBLAS, rocSOLVER, rocFFT, MIOpen and RCCL"}
options:
  from:
    default: auto
    choices: [auto, source]
    help: auto takes AMD's wheels if the recipe's ROCm comes from wheels, and builds from source otherwise.

check:
  - name: JAX and its ROCm plugin have the same version
    run: >-
      version=$(python3 -c 'import jax; print(jax.__version__)') &&
      python3 -m pip list --format=freeze | grep -i -E "^jax.rocm[0-9]+.plugin==$version([+.]|$)"
  - name: JAX sees a GPU
    run: python3 -c 'import jax; print(jax.devices("gpu"))'
    gpu: true
distribution: jax

variants:
  - when: {rocm.version: '7\..*'}
    versions: [0.10.0]
  - when: {rocm.version: '10\.2\..*'}
    versions: [0.11.2]
  - when: {option.from: auto, rocm.from: wheels, rocm.version: '10\.0\..*'}
    versions: [0.11.0]
  - when: {rocm.version: '10\..*', version: '(.*v)?0\.(10\..*|11\.0)'}
    refuse:
      problem: JAX {{version}} doesn't load the kernels of its plugin for ROCm 10.
      advice: Choose JAX 0.11.1 or newer. AMD has wheels of it from ROCm 10.1 on, and it can be built from source.

  - when: {option.from: auto, rocm.from: wheels}
    source: "{{rocm.source}}"
    releases:
      url: "{{rocm.source}}jax-rocm10-plugin/"
      match: plugin-([0-9][0-9a-z.]*)(?:\+|%2B)rocm
    # AMD's index has only the plugin, once for each ROCm release.
    install:
      - rocm=$(rocm-sdk version)
      - version={{version}}
      - python3 -m pip install --no-cache-dir --index-url {{source}}
        "jax_rocm${rocm%%.*}_plugin==$version+rocm$rocm" "jax_rocm${rocm%%.*}_pjrt==$version+rocm$rocm"
      - python3 -m pip install --no-cache-dir "jax==$version" "jaxlib==$version"
  - when: {option.from: auto, rocm.from: wheels, rocm.version: '7\..*'}
    releases:
      url: "{{rocm.source}}jax-rocm7-plugin/"
      match: plugin-([0-9][0-9a-z.]*)(?:\+|%2B)rocm

  - unless: {option.from: auto, rocm.from: wheels}
    source: https://github.com/ROCm/jax.git
    tagPrefix: rocm-jaxlib-v
    targets: [any]
    note: Building JAX's plugin takes an hour or more, and Bazel's own downloads don't use the recipe's mirrors.
    diskGigabytes: 40
    packages:
      - unless: python3 -c "import pip"
        install: [python3-pip]
    buildPackages:
      - unless: command -v c++
        install: [build-essential]
    # Bazel brings its own compiler.
    compilerCache: false
    build:
      - ROCM_VERSION=$(rockyard-tool rocm-version)
      - export ROCM_VERSION
      - mkdir -p "$WHEELS"
      - python3 build/build.py build --wheels=jax-rocm-plugin,jax-rocm-pjrt --output_path="$WHEELS"
        --python_version="$(python3 -c 'import sysconfig; print(sysconfig.get_python_version())')"
        --rocm_amdgpu_targets={{targets.commas}} --bazel_startup_options=--bazelrc=build/rocm/rocm.bazelrc
        --bazel_options=--config=rocm_release_wheel --bazel_options=--repo_env=ML_WHEEL_TYPE=release
        --bazel_options=--repo_env=ROCM_PATH="$(rockyard-tool rocm-path)"
        --bazel_options=--repo_env=TF_ROCM_AMDGPU_TARGETS={{targets.commas}} --bazel_options=--jobs="$MAX_JOBS"
      - rm -rf ~/.cache/bazel
    wheels: true
    # The rest of JAX is the same for all GPUs.
    install:
      - version=$(ls /opt/rockyard/wheels/{{name}} | head -n 1 | cut -d- -f2 | cut -d+ -f1)
      - python3 -m pip install --no-cache-dir "jax==$version" "jaxlib==$version"
