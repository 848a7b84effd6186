format: 1
name: wheels
role: rocm
group: ROCm
description: ROCm from TheRock's stable or nightly wheels, for your GPUs only, in a Python environment at /opt/venv.
docs: https://github.com/ROCm/TheRock/blob/main/RELEASES.md
verified: stand-in
verifiedNote: Against stand-ins of the stable, nightly and older stable indexes.
readAgainst:
  - repository: https://github.com/ROCm/TheRock
    commit: 0070a9f1e9e3fd6540af7f7d7e51ddbe3fd8477b
    files: [RELEASES.md]
  - repository: https://github.com/ROCm/TheRock
    commit: 026a862448f09bfecb233c953cb147b22bfdbf82
    files: [build_tools/packaging/python/templates/rocm/src/rocm_sdk/_devel.py]
  - repository: https://github.com/ROCm/TheRock
    commit: 032cc000eb277ffb377e13fa0286e50231da3270
    files: [build_tools/packaging/python/templates/rocm-sdk-core/setup.py]

source: https://stable.repo.amd.com/rocm/whl-next/
versions: [10.1.0, 10.2.0, 10.0.0, 7.14.1, 7.14.0]
releases:
  url: "{{source}}rocm/"
  match: rocm-([0-9]+\.[0-9]+\.[0-9]+(?:a[0-9]+)?)(?:\.tar|-py)
targets: [any]
provides: [hip, math]
options:
  channel:
    default: stable
    choices: [stable, nightly]
    help: Which releases are offered. The index follows from the version.
  libraries: {type: flag, default: true, help: "rocBLAS, MIOpen, RCCL and the other libraries, with kernels for your GPUs"}
  profiler: {type: flag, default: false, help: The compute and systems profilers. rocprofv3 is always included.}

packages:
  - unless: python3 -c "import ensurepip"
    install: [python3-venv]
  # hipcc takes the C++ library from GCC, and Triton compiles against Python's headers when it runs.
  - unless: command -v c++ && rockyard-tool has-python-headers
    install: [build-essential, python3-dev]
  - unless: test "$(ldconfig -p | grep -c -E 'lib(dw.so.1|gfortran.so.5|numa.so.1) ')" -ge 3
    install: [libdw1, libgfortran5, libnuma1]
env:
  VIRTUAL_ENV: /opt/venv
  ROCM_PATH: /opt/rocm
  ROCM_HOME: /opt/rocm
  HIP_PATH: /opt/rocm
  HIP_PLATFORM: amd
  HIP_DEVICE_LIB_PATH: /opt/rocm/lib/llvm/amdgcn/bitcode
  PATH: /opt/rocm/bin:/opt/rocm/lib/llvm/bin:/opt/venv/bin:$PATH
  LD_LIBRARY_PATH: /opt/rocm/lib:/opt/rocm/lib/llvm/lib:/opt/rocm/lib/host-math/lib:/opt/rocm/lib/rocm_sysdeps/lib:$LD_LIBRARY_PATH
install:
  - >-
    if [ -e /opt/rocm ] || command -v rocm-sdk >/dev/null; then
    echo "ERROR: The base already has a ROCm. Take ROCm from the base, or use a base without one, such as ubuntu:24.04." >&2;
    exit 1; fi
  - "{ test -x /opt/venv/bin/pip || python3 -m venv /opt/venv; }"
  - extras=devel
  - if {{option.libraries}}; then extras=$extras,libraries,{{targets.devices}}; fi
  - if {{option.profiler}}; then extras=$extras,profiler; fi
  - if [ {{version}} = latest ]; then set -- --pre "rocm[$extras]"; else set -- "rocm[$extras]=="{{version}}; fi
  - /opt/venv/bin/pip install --no-cache-dir --index-url {{source}} "$@"
  # pip only warns of an extra that a release doesn't have.
  - >-
    for target in {{targets}}; do
    ! {{option.libraries}} || rockyard-tool version "rocm-sdk-device-$target" >/dev/null 2>&1 ||
    { echo "ERROR: This ROCm release has no wheels for $target. Choose another release, or build it from source." >&2; exit 1; };
    done
  # In one step with pip, its hard links stay one file. A process that loads two copies of a library aborts.
  - /opt/venv/bin/rocm-sdk init
  - root=$(/opt/venv/bin/rocm-sdk path --root)
  - ln -s "$root" /opt/rocm

check:
  - name: A program from hipcc loads the HIP runtime
    run: |
      cd "$(mktemp -d)"
      printf '%s\n' '#include <hip/hip_runtime.h>' '__global__ void nothing() {}' 'int main() { return 0; }' >kernel.hip
      set -- {{targets}}
      /opt/rocm/bin/hipcc --offload-arch="$1" kernel.hip -o kernel
      ./kernel
versionCommand: rocm-sdk version

variants:
  - when: {option.channel: nightly}
    versions: [latest]
    source: https://nightly.repo.amd.com/rocm/whl-next/
  # Releases stay on the index that they first came out on.
  - when: {version: '[0-9.]+'}
    source: https://stable.repo.amd.com/rocm/whl-next/
  - when: {version: '[0-9]\..*'}
    source: https://repo.amd.com/rocm/whl-multi-arch/
  - when: {version: '.*a[0-9]+'}
    source: https://nightly.repo.amd.com/rocm/whl-next/
  - when: {version: '([0-9]|10\.0)\..*a[0-9]+'}
    source: https://rocm.nightlies.amd.com/whl-multi-arch/
  - when: {option.libraries: "false"}
    provides: [hip]
