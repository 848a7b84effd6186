format: 1
name: aiter
extends: python-git
group: Kernels
description: AMD's kernels for attention, GEMM and mixtures of experts, in place of any aiter that the base has.
docs: https://github.com/ROCm/aiter#installation
verified: stand-in
verifiedNote: The stand-in needs the submodule, the tags, the GPU targets and the switch that keeps Triton.

source: https://github.com/ROCm/aiter.git
tagPrefix: v
versions: [main, v0.1.20, v0.1.19]
needs:
  hip: its kernels are compiled with hipcc, also at run time
  pytorch: its operators work on PyTorch's tensors
targets: [gfx90a, gfx942, gfx950, gfx1100, gfx1101, gfx1102, gfx1103, gfx1150, gfx1151, gfx1152, gfx1153, gfx1200,
  gfx1201, gfx1250]
options:
  prebuild:
    default: "0"
    choices: ["0", "1", "2", "3"]
    help: "Kernels compiled now and not on first use: 0 none, 1 most, 2 all but backward and tuning, 3 only fmha_v3"

buildEnv:
  AITER_USE_SYSTEM_TRITON: "1"
  GPU_ARCHS: "{{targets.semicolons}}"
  PREBUILD_KERNELS: "{{option.prebuild}}"
gigabytesPerJob: 4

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
  - name: aiter has Composable Kernel's headers
    run: |
      site=$(python3 -c 'import importlib.metadata as m; print(m.distribution("amd-aiter").locate_file(""))')
      test -d "$site/aiter_meta/3rdparty/composable_kernel/include"
  - name: aiter imports
    run: python3 -c 'import aiter'
    gpu: true

variants:
  # Prebuilding runs aiter's code generators.
  - unless: {option.prebuild: "0"}
    prepare:
      - python3 -m pip install -r requirements.txt
  - when: {option.prebuild: "[12]"}
    note: >-
      Prebuilding this many kernels can take hours. The build sees no GPU, so aiter picks those tuned for a whole
      MI300X or MI350, and may stop at other targets. For a partition or an MI308X, set CU_NUM in aiter's env.
  - when: {python: '2\..*|3\.[0-9]'}
    refuse:
      problem: aiter needs Python 3.10 or later, and the base's is older.
      advice: Choose a newer base, such as one on Ubuntu 22.04 or 24.04.
