format: 1
name: rocprofv3
group: Profiling
description: ROCm's profiler for counters and traces. Uses the image's own, and installs it only if it is missing.
docs: https://rocm.docs.amd.com/projects/rocprofiler-sdk/en/latest/how-to/using-rocprofv3.html
verified: stand-in
verifiedNote: Found in all three ROCm layouts, and installed by apt. That rocm[profiler] can supply it is unconfirmed.

needs:
  hip: it is part of ROCm
  rocprof-trace-decoder: thread traces (--att) can't be read without it

# It must be of the same release as the runtime, so it can only come from where the image's ROCm came from.
packages:
  - unless: command -v rocprofv3 || test -x /opt/rocm/bin/rocprofv3 || ! dpkg -s rocm-core
    install: [rocprofiler-sdk]
install:
  - |-
    if ! command -v rocprofv3 && command -v rocm-sdk; then
      python3 -m pip install --no-cache-dir "rocm[profiler]==$(rockyard-tool rocm-version)" || true
    fi
  - |-
    if ! command -v rocprofv3; then
      echo "ERROR: The image's ROCm has no rocprofv3, and its apt and pip sources offer none." \
        "Choose a base with ROCm 6.2 or later, or add the profiler to the recipe's ROCm:" \
        "ROCPROFV3 for TheRock, rocprofiler-sdk for Spack." >&2
      exit 1
    fi

check:
  - name: rocprofv3 starts
    run: rocprofv3 --help
# Early releases have no --version.
versionCommand: |
  rocprofv3 --version 2>/dev/null | sed -n 's/^ *version: *//p' | grep . || rockyard-tool rocm-version
