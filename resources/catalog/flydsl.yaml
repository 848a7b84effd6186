format: 1
name: flydsl
group: Kernels
description: A Python language for writing GPU kernels, with its MLIR compiler. A wheel, or built from source.
docs: https://rocm.docs.amd.com/projects/FlyDSL/en/latest/installation.html
verified: stand-in
verifiedNote: The stand-in's source needs its submodule, the MLIR that it pins, and that MLIR's nanobind.

versions: ["", 0.3.1, 0.2.4]
releases: {url: "https://pypi.org/simple/flydsl/", match: 'flydsl-([0-9.]+)-'}
needs:
  hip: its kernels are launched through the HIP runtime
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

distribution: flydsl
check:
  - name: FlyDSL imports
    run: python3 -c 'import flydsl'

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
      - export ROCM_PATH="$(rockyard-tool rocm-path)"
      - bash scripts/build.sh -j"$MAX_JOBS"
      - rockyard-tool build-wheel
    wheels: true
    install: []

  - when: {option.from: source, with.aiter: .*}
    note: aiter pins one release of FlyDSL, and this build replaces it. aiter's FlyDSL kernels may then fail.
  - when: {option.from: wheel, version: .+, with.aiter: .*}
    unless: {with.aiter: 'v?0\.1\.(18|19|20)'}
    note: >-
      aiter pins one release of FlyDSL, and {{version}} replaces it. If they differ, aiter's FlyDSL kernels may fail.
      Without a version, aiter chooses.
  - when: {option.from: wheel, with.aiter: 'v?0\.1\.(18|19)'}
    unless: {version: '(v?0\.2\.4)?'}
    refuse:
      problem: This release of aiter pins FlyDSL 0.2.4, and the recipe asks for {{version}}.
      advice: Leave flydsl's version empty, so that aiter chooses, or take another release of aiter.
  - when: {option.from: wheel, with.aiter: 'v?0\.1\.20'}
    unless: {version: '(v?0\.3\.1)?'}
    refuse:
      problem: This release of aiter pins FlyDSL 0.3.1, and the recipe asks for {{version}}.
      advice: Leave flydsl's version empty, so that aiter chooses, or take another release of aiter.
  - when: {python: '2\..*|3\.[0-9]'}
    refuse:
      problem: FlyDSL needs Python 3.10 or later, and the base's is older.
      advice: Choose a newer base, such as one on Ubuntu 22.04 or 24.04.
