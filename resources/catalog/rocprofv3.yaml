format: 1
name: rocprofv3
group: Profiling
description: ROCm's profiler for counters and traces. Uses the image's own, and installs it only if it is missing.
docs: https://rocm.docs.amd.com/projects/rocprofiler-sdk/en/latest/how-to/using-rocprofv3.html
verified: stand-in
verifiedNote: Found in all three ROCm layouts, and installed by apt. No real kernel was traced.
readAgainst:
  - repository: https://github.com/ROCm/rocm-systems
    commit: 000b9c026bc9ea979b8275c578750335066e3c4a
    files: [projects/rocprofiler-sdk/source/bin/rocprofv3.py]
  - repository: https://github.com/ROCm/TheRock
    commit: 032cc000eb277ffb377e13fa0286e50231da3270
    files: [build_tools/packaging/python/templates/rocm-sdk-core/setup.py]

needs:
  hip: it is part of ROCm
  rocprof-trace-decoder: thread traces (--att) can't be read without it

# It must be of the same release as the runtime, so it can only come from where the image's ROCm came from.
# Among wheels it is in the core package.
packages:
  - unless: command -v rocprofv3 || test -x /opt/rocm/bin/rocprofv3 || ! dpkg -s rocm-core
    install: [rocprofiler-sdk]
install:
  - |-
    if ! command -v rocprofv3; then
      echo "ERROR: The image's ROCm has no rocprofv3, and its apt sources offer none." \
        "Choose a base with ROCm 6.2 or later, or add the profiler to the recipe's ROCm:" \
        "ROCPROFV3 for TheRock, rocprofiler-sdk for Spack." >&2
      exit 1
    fi

check:
  - &starts {name: rocprofv3 starts, run: rocprofv3 --help}
# Early releases have no --version.
versionCommand: |
  rocprofv3 --version 2>/dev/null | sed -n 's/^ *version: *//p' | grep . || rockyard-tool rocm-version

variants:
  # If the two load different copies of ROCm's libraries, the program aborts or hangs.
  - when: {with.pytorch: .*}
    check:
      - *starts
      - name: rocprofv3 traces a PyTorch program
        run: |
          cd "$(mktemp -d)"
          timeout -s KILL 300 rocprofv3 --kernel-trace -d trace -- python3 -c 'import torch; torch.ones(8, device="cuda").sum().item()'
          find trace -type f -size +0 | grep .
        gpu: true
