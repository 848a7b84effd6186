format: 1
name: tarball
role: rocm
group: ROCm
description: ROCm from TheRock's stable or nightly tarball for your GPUs' family, unpacked into /opt/rocm.
docs: https://github.com/ROCm/TheRock/blob/main/RELEASES.md#installing-multi-arch-tarballs
verified: stand-in
verifiedNote: Against stand-ins of the stable, nightly and older stable folders.
readAgainst:
  - repository: https://github.com/ROCm/TheRock
    commit: 0070a9f1e9e3fd6540af7f7d7e51ddbe3fd8477b
    files: [RELEASES.md]

source: https://stable.repo.amd.com/rocm/core/tarball/
versions: [10.1.0, 10.2.0, 10.0.0, 7.14.1, 7.14.0]
releases:
  url: "{{source}}"
  match: therock-dist-linux-multiarch-([0-9]+\.[0-9]+\.[0-9]+(?:a[0-9]+)?)\.tar\.gz
targets: [any]
provides: [hip, math]
options:
  channel:
    default: stable
    choices: [stable, nightly]
    help: Which releases are offered. The download address follows from the version.

packages:
  - install: [ca-certificates, curl]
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
  - folder={{source}}
  - file=therock-dist-linux-{{family}}-{{version}}.tar.gz
  - >-
    if [ {{version}} = latest ]; then
    file=$(curl -fsSL "${folder%/}/" | grep -o -E therock-dist-linux-{{family}}'-[0-9][0-9a.]*[.]tar[.]gz' | sort -V | tail -n 1); fi
  - mkdir /opt/rocm
  # tar also fails if the download does.
  - curl -fsSL "${folder%/}/$file" | tar -xzf - --no-same-owner -C /opt/rocm

check:
  - name: A program from hipcc loads the HIP runtime
    run: |
      cd "$(mktemp -d)"
      printf '%s\n' '#include <hip/hip_runtime.h>' '__global__ void nothing() {}' 'int main() { return 0; }' >kernel.hip
      set -- {{targets}}
      /opt/rocm/bin/hipcc --offload-arch="$1" kernel.hip -o kernel
      ./kernel
versionCommand: rockyard-tool rocm-version

variants:
  - when: {option.channel: nightly}
    versions: [latest]
    source: https://nightly.repo.amd.com/rocm/core/tarball/
  # Releases stay on the server that they first came out on.
  - when: {version: '[0-9.]+'}
    source: https://stable.repo.amd.com/rocm/core/tarball/
  - when: {version: '[0-9]\..*'}
    source: https://repo.amd.com/rocm/tarball-multi-arch/
  - when: {version: '.*a[0-9]+'}
    source: https://nightly.repo.amd.com/rocm/core/tarball/
  - when: {version: '([0-9]|10\.0)\..*a[0-9]+'}
    source: https://rocm.nightlies.amd.com/tarball-multi-arch/
