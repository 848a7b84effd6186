format: 1
name: jax
group: Frameworks
description: JAX with its ROCm plugin, from AMD's wheels or built from source.
docs: https://github.com/ROCm/TheRock/blob/main/external-builds/jax/README.md
verified: stand-in
verifiedNote: Bazel has never run with these options here. Upstream builds from source only on TheRock's wheels.
readAgainst:
  - repository: https://github.com/ROCm/TheRock
    commit: 0070a9f1e9e3fd6540af7f7d7e51ddbe3fd8477b
    files: [RELEASES.md]
  - repository: https://github.com/ROCm/jax
    commit: 5ab7982af7e09a40ed76058084bb48035445a008
    files: [build/rocm/rocm.bazelrc]
  - repository: https://github.com/jax-ml/jax
    commit: 0d6cc5680af0ce2acf8a0bc769c3e6deac820ce3
    files: [build/rocm/rocm.bazelrc]
  - repository: https://github.com/jax-ml/jax
    commit: 0cc50a101b1760fd203aa2d41dd430314afb9421
    files: [jaxlib/plugin_support.py]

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
  # jaxlib hides why a plugin fails to load, so the first line shows it.
  - name: JAX loads the kernels of its ROCm plugin
    run: |
      python3 -c "import $(python3 -m pip list --format=freeze | tr - _ | grep -o -m 1 -E '^jax_rocm[0-9]+_plugin')._solver"
      python3 -c 'from jaxlib.plugin_support import import_from_plugin; assert import_from_plugin("rocm", "_solver")'
  - name: JAX computes on a GPU
    run: JAX_PLATFORMS=rocm python3 -c 'import jax.numpy; assert jax.numpy.ones(8).sum() == 8'
    gpu: true
distribution: jax

variants:
  - when: {rocm.version: '7\..*'}
    versions: [0.10.2]
  - when: {option.from: auto, rocm.from: wheels, rocm.version: '7\..*'}
    versions: [0.10.0]
  - when: {rocm.version: '10\.2(\..*)?'}
    versions: [0.11.2]
  - when: {option.from: auto, rocm.from: wheels, rocm.version: '10\.0\..*'}
    versions: [0.11.0]
  - when: {version: '(.*v)?0\.([0-9]\..*|10\.[01])'}
    unless: {option.from: auto, rocm.from: wheels}
    refuse:
      problem: JAX {{version}} builds only with a system Clang 18, set up as in AMD's own build image.
      advice: Choose JAX 0.10.2 or newer, whose build brings its own compiler.
  - when: {python: '3\.([0-9]|1[01])', version: '(.*v)?0\.(1[1-9]|[2-9][0-9])\..*'}
    refuse:
      problem: JAX {{version}} needs Python 3.12, and the base's is older.
      advice: Use a base such as ubuntu:24.04, or JAX 0.10 with ROCm 7.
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
    # The plugin is of no use without PyPI's jaxlib of its version, for this Python.
    prepare:
      - version=$(sed -n 's/^_version = "\(.*\)"$/\1/p' jax/version.py)
      - >-
        python3 -m pip download --no-cache-dir --no-deps --dest "$(mktemp -d)" "jaxlib==$version" ||
        { echo "ERROR: PyPI has no jaxlib $version for this Python. Choose a release of JAX, or a base with another Python." >&2; exit 1; }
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
