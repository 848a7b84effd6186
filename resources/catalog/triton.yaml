format: 1
name: triton
group: Kernels
description: A Python language for GPU kernels, which torch.compile uses. The one that came with PyTorch, or built from source.
docs: https://github.com/triton-lang/triton#install-from-source
verified: stand-in
verifiedNote: No real Triton was built, but the check has passed with conda-forge's 3.6.0. A source build downloads its own LLVM.
readAgainst:
  - repository: https://github.com/triton-lang/triton
    commit: 002e309c53a61c2c9135822dbf407d589790a7e8
    files: [setup.py]
  - repository: https://github.com/ROCm/triton
    commit: 351518cfe5f2148f1aea0e01f8e2b0fa009998ab
    files: [pyproject.toml]
  - repository: https://github.com/ROCm/TheRock
    commit: 0087c06bc4c0f2e1e0b36a83a343cd94520487db
    files: [external-builds/pytorch/pytorch_triton_repo.py]
  - repository: https://github.com/ROCm/TheRock
    commit: 0032408fb24ab0e85133abf40faf2f9004c06e23
    files: [external-builds/pytorch/build_prod_wheels.py]

versions: [""]
needs:
  pytorch: its kernels work on PyTorch's tensors, and each PyTorch goes with one Triton
options:
  from:
    default: auto
    choices: [auto, source]
    help: auto keeps the Triton of a base's PyTorch or of AMD's wheels, and builds from source for any other PyTorch.

# It compiles a C module the first time that it launches a kernel.
packages:
  - unless: command -v cc && rockyard-tool has-python-headers
    install: [build-essential, python3-dev]
install:
  - >-
    python3 -c 'import importlib.util as u; exit(not u.find_spec("triton"))' ||
    { echo "ERROR: The image's PyTorch came without Triton. Add the component triton with its option 'from' set to source." >&2; exit 1; }

check:
  - name: Triton compiles a kernel
    run: |
      cd "$(mktemp -d)"
      cat >kernel.py <<'END'
      import sys
      import triton
      import triton.language as tl
      from triton.backends.compiler import GPUTarget

      @triton.jit
      def fill(x):
          tl.store(x + tl.arange(0, 64), 1)

      for target in sys.argv[1:] or ["gfx942"]:
          gpu = GPUTarget("hip", target, 64 if target.startswith("gfx9") else 32)
          assert triton.compile(triton.compiler.ASTSource(fill, {"x": "*i32"}), target=gpu).asm["hsaco"]
      END
      TRITON_CACHE_DIR=$PWD python3 kernel.py {{targets}}
# ROCm's builds have had several distribution names.
versionCommand: |
  for name in triton triton-rocm pytorch-triton-rocm pytorch-triton amd-triton; do rockyard-tool version $name && break; done

variants:
  - unless: {rocm.from: base|wheels}
    options: {from: source}
  # A base's PyTorch has no version in the plan, and AMD's wheels have a release's number.
  - when: {rocm.from: base, with.pytorch: .+}
    options: {from: source}
  - when: {rocm.from: wheels, with.pytorch: '(?!latest|[0-9]+\.).+'}
    options: {from: source}
  - unless: {version: "", source: ""}
    options: {from: source}

  - when: {option.from: source}
    # Once the shared components are installed, pip is kept from changing Triton.
    shared: true
    source: https://github.com/ROCm/triton.git
    tagPrefix: v
    versions: [release/internal/3.8.x]
    buildPackages:
      - unless: command -v c++ && test -f /usr/include/zlib.h
        install: [build-essential, zlib1g-dev]
    buildEnv: {TRITON_APPEND_CMAKE_ARGS: -DTRITON_BUILD_UT=OFF}
    prepare:
      - "[ ! -f python/requirements.txt ] || python3 -m pip install -r python/requirements.txt"
    build:
      - "[ -f setup.py ] || cd python"
      - rockyard-tool build-wheel
    uninstall:
      - python3 -m pip uninstall -qq -y triton triton-rocm pytorch-triton-rocm pytorch-triton amd-triton
    wheels: true
    # A wheel of PyTorch asks for the very Triton that it came with, and pip could then install nothing that needs PyTorch.
    install:
      - |-
        for file in $(python3 -c 'import importlib.util as u; print(u.find_spec("torch").origin[:-12])')-*.dist-info/METADATA; do
          ! grep -q -s -E '^Requires-Dist: [a-z-]*triton' "$file" || rockyard-tool edit '/^Requires-Dist: [a-z-]*triton/d' "$file" || exit
        done
  - when: {option.from: source, with.pytorch: ""}
    note: The image's PyTorch may have been made for another Triton than {{version}}, and torch.compile can then fail.
