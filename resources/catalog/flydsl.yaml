format: 1
name: flydsl
group: Kernels
description: A Python language for writing GPU kernels, with its MLIR compiler. A wheel, or built from source.
docs: https://rocm.docs.amd.com/projects/FlyDSL/en/latest/installation.html
verified: stand-in
verifiedNote: No real FlyDSL was installed or built. FLYDSL_RELEASE_TYPE is taken from the scripts that build its wheels.
readAgainst:
  - repository: https://github.com/ROCm/FlyDSL
    commit: 012bc8ca7d7b8bff421df322d91722b881de352e
    files: [scripts/build.sh]
  - repository: https://github.com/ROCm/FlyDSL
    commit: 02ab5588206a5719bec354e2fdb7cc029b519b52
    files: [setup.py]
  - repository: https://github.com/ROCm/FlyDSL
    commit: 02f30901da1c67e6c1c99ee74d41de496d05e2c5
    files: [python/flydsl/utils/env.py]
  - repository: https://github.com/ROCm/FlyDSL
    commit: 2a9b9cfedf3c081d2a03d0663f1f782044bb315c
    files: [python/flydsl/compiler/jit_argument.py]
  - repository: https://github.com/ROCm/FlyDSL
    commit: 0284f121427d02abc4c9940c32275759d53d725d
    files: [python/flydsl/runtime/device.py]
  - repository: https://github.com/ROCm/FlyDSL
    commit: 0b10794e6a91b06b4e60423774ddec1081ca36af
    files: [tests/unit/test_compile_hints.py]
  - repository: https://github.com/llvm/llvm-project
    commit: 0282e8fa8ba072ca03eb708db25339c31061e55f
    files: [mlir/lib/Target/LLVM/ROCDL/Target.cpp]

versions: ["", 0.4.1, 0.3.1, 0.2.4]
releases: {url: "https://pypi.org/simple/flydsl/", match: 'flydsl-([0-9.]+)-'}
needs:
  hip: its kernels are launched through the HIP runtime, and linked by ROCm's lld
  pytorch: its compiler imports torch
# Installing aiter brings the FlyDSL that it pins, and would undo any other choice.
after: [aiter]
options:
  from: {default: wheel, choices: [wheel, source], help: A source build first compiles LLVM and MLIR}

packages:
  - unless: python3 -c "import pip"
    install: [python3-pip]
install:
  - version={{version}} index={{source}}
  - |-
    if [ -n "$version" ] || ! rockyard-tool version flydsl 2>/dev/null; then
      python3 -m pip install --no-cache-dir ${index:+--index-url "$index"} "flydsl${version:+==${version#v}}"
    fi
  - &add-numpy rockyard-tool version numpy 2>/dev/null || python3 -m pip install --no-cache-dir numpy

distribution: flydsl
check:
  - name: FlyDSL compiles a kernel
    run: |
      cd "$(mktemp -d)"
      cat >kernel.py <<'END'
      import flydsl.compiler as flyc
      import flydsl.expr as fx

      @flyc.kernel
      def nothing():
          pass

      @flyc.jit
      def start(stream: fx.Stream = fx.Stream(None)):
          nothing().launch(grid=(1, 1, 1), block=(64, 1, 1), stream=stream)

      start()
      END
      set -- {{targets}} gfx942
      COMPILE_ONLY=1 ARCH=$1 FLYDSL_GPU_ARCH=$1 FLYDSL_RUNTIME_CACHE_DIR=$PWD python3 kernel.py

variants:
  # A branch, a commit or a repository can only mean the source.
  - when: {version: '(?!latest|v?[0-9]+\.).+'}
    options: {from: source}
  - when: {source: 'git://.*|.*\.git'}
    options: {from: source}
  - when: {option.from: source}
    source: https://github.com/ROCm/FlyDSL.git
    tagPrefix: v
    versions: [v0.3.1, main]
    needs:
      flydsl-mlir: its compiler is built on MLIR
    buildPackages:
      - unless: command -v make && command -v c++
        install: [build-essential]
      - unless: command -v cmake
        install: [cmake]
      - unless: rockyard-tool has-python-headers
        install: [python3-dev]
    buildEnv: {MLIR_PATH: /opt/flydsl-mlir, HIP_PLATFORM: amd}
    setUp:
      - python3 -m pip install -r "$MLIR_PATH/requirements.txt"
    build:
      - bash scripts/build.sh -j"$MAX_JOBS"
      - rockyard-tool build-wheel
    wheels: true
    install: [*add-numpy]
  # Otherwise a release calls itself 0.3.1.devN, which does not meet aiter's pin.
  - when: {option.from: source, version: 'v?[0-9]+(\.[0-9]+)+'}
    buildEnv: {FLYDSL_RELEASE_TYPE: release}
  - when: {python: '2\..*|3\.[0-9]'}
    refuse:
      problem: FlyDSL needs Python 3.10 or later, and the base's is older.
      advice: Choose a newer base, such as one on Ubuntu 22.04 or 24.04.
