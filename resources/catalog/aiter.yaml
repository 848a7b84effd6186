format: 1
name: aiter
extends: python-git
group: Kernels
description: AMD's kernels for attention, GEMM and mixtures of experts, in place of any aiter that the base has.
docs: https://github.com/ROCm/aiter#installation
verified: stand-in
verifiedNote: No real aiter was built. It can't be imported without a GPU, so only a host that has one checks it.
readAgainst:
  - repository: https://github.com/ROCm/aiter
    commit: 0119fa151163356bc5494d4754fa3ab066cafbae
    files: [setup.py]
  - repository: https://github.com/ROCm/aiter
    commit: 09ae732f0af504ce2ce2570c0b7950a55d759ade
    files: [requirements.txt]
  - repository: https://github.com/ROCm/aiter
    commit: 054c3c8ab8ae4c7b3adb7b18e5b0f180348fbd84
    files: [.github/scripts/install_triton.sh]
  - repository: https://github.com/ROCm/aiter
    commit: 00a218ee21100f6bc8149fce40bcd0149ec56475
    files: [aiter/jit/utils/chip_info.py]
  - repository: https://github.com/ROCm/aiter
    commit: 02fa472acca5896077888b5973d03e0525c26d7a
    files: [op_tests/test_activation.py]

source: https://github.com/ROCm/aiter.git
tagPrefix: v
versions: [main, v0.1.29, v0.1.20, v0.1.19]
needs:
  hip: its kernels are compiled with hipcc, also at run time
  pytorch: its operators work on PyTorch's tensors
  triton: many of its kernels are written in Triton
pins:
  flydsl: {file: [setup.py, requirements.txt], match: 'flydsl==([0-9][0-9A-Za-z.]*)'}
targets: [gfx90a, gfx942, gfx950, gfx1100, gfx1101, gfx1102, gfx1103, gfx1150, gfx1151, gfx1152, gfx1153, gfx1200,
  gfx1201, gfx1250]
options:
  prebuild:
    default: "0"
    choices: ["0", "1", "2", "3"]
    help: "Which kernels to compile in the build instead of on first use: 0 none, 1 most, 2 all but backward and tuning, 3 only fmha_v3"

buildEnv:
  AITER_USE_SYSTEM_TRITON: "1"
  GPU_ARCHS: "{{targets.semicolons}}"
  PREBUILD_KERNELS: "{{option.prebuild}}"
gigabytesPerJob: 4
prepare:
  # aiter tests this only when it is imported. Releases before 0.1.15 have no such test.
  - |-
    if grep -r -q -F 'gluon kernels require triton' aiter; then
      python3 -c 'if 1:
        import triton
        if tuple(map(int, triton.__version__.split(".")[:2])) < (3, 6):
            exit(f"ERROR: This aiter needs Triton 3.6 or later, and the image has {triton.__version__}. Choose PyTorch 2.10"
                 " or later, or give the component triton a version such as release/internal/3.8.x.")'
    fi
  # Prebuilding runs aiter's code generators.
  - "[ {{option.prebuild}} = 0 ] || python3 -m pip install -r requirements.txt"

uninstall:
  - python3 -m pip uninstall --yes aiter amd-aiter
# Given a list at run time, parts of aiter take its last target for the GPU's.
env: {GPU_ARCHS: native}
install:
  - site=$(python3 -c 'import importlib.metadata as m; print(m.distribution("amd-aiter").locate_file(""))')
  # pip leaves behind the kernels that an earlier aiter compiled, and the new one would load them.
  - rm -rf "$site/aiter/jit/build"
  - |-
    for module in "$site"/aiter/jit/*.so; do
      grep -q -F "${module#"$site"/}," "$site"/amd_aiter-*.dist-info/RECORD || rm -f "$module"
    done
  # aiter compiles into its own folder. Its fallback for other users is a folder that it never imports from, and
  # AITER_JIT_DIR would hide the prebuilt kernels.
  - mkdir -p "$site/aiter/jit/build" "$site/aiter_meta/3rdparty"
  - find "$site/aiter/jit" -type d -exec chmod a+rwx {} +
  - chmod a+rwx "$site/aiter_meta/3rdparty"

distribution: amd-aiter
check:
  - name: aiter compiles and runs a kernel
    run: |
      python3 -c 'if 1:
        import aiter, torch
        x, out = (torch.ones(8, width, dtype=torch.float16, device="cuda") for width in (256, 128))
        aiter.silu_and_mul(out, x)
        assert abs(out.sum().item() / 1024 - 0.731) < 0.01'
    gpu: true

variants:
  # Otherwise this would show only after PyTorch and Triton have been compiled.
  - when: {with.pytorch: '(release/|v)?2\.[0-9](\..*)?', version: '(?!v?0\.1\.([0-9]|1[0-4])\b).*'}
    unless: {with.triton: '(.*/|v)?3\.([6-9]|[1-9][0-9])\..*|main'}
    refuse:
      problem: aiter needs Triton 3.6 or later, and PyTorch before 2.10 goes with an older one.
      advice: Choose a newer PyTorch, or give the component triton a version such as release/internal/3.8.x.
  - when: {option.prebuild: "[12]"}
    note: >-
      Prebuilding this many kernels can take hours. The build sees no GPU, so aiter picks those tuned for a whole
      MI300X or MI350, and may stop at other targets. For a partition or an MI308X, set CU_NUM in aiter's Variables (YAML key env).
  - when: {python: '2\..*|3\.[0-9]'}
    refuse:
      problem: aiter needs Python 3.10 or later, and the base's is older.
      advice: Choose a newer base, such as one on Ubuntu 22.04 or 24.04.
