format: 1
name: apt
role: rocm
group: ROCm
description: ROCm from AMD's signed package repositories for Ubuntu and Debian, in /opt/rocm. It does not include the kernel driver.
docs: https://rocm.docs.amd.com/en/latest/install/rocm.html
verified: stand-in
verifiedNote: Against signed stand-ins of AMD's three repositories, on Debian 12. The signing key is trusted as it is
  downloaded, from AMD or your mirror.
readAgainst:
  - repository: https://github.com/ROCm/TheRock
    commit: 0070a9f1e9e3fd6540af7f7d7e51ddbe3fd8477b
    files: [RELEASES.md]
  - repository: https://github.com/ROCm/TheRock
    commit: bbd6dd642550c7d5637a213e64be7109ca33937c
    files: [docs/packaging/legacy_multi_arch_releases.md]
  - repository: https://github.com/ROCm/TheRock
    commit: 0086336b21176fd0b98a2592e8ae4420bf1cbf2e
    files: [build_tools/packaging/linux/package.json]
  - repository: https://github.com/ROCm/TheRock
    commit: 12cfe796c2b21a7a5f708b30be053dafa94845ac
    files: [build_tools/packaging/linux/template/scripts/amdrocm-core-postinst.j2]
  - repository: https://github.com/ROCm/TheRock
    commit: 2a97e4d26027f28b1e3832bfcf006325bab1ae31
    files: [dockerfiles/install_rocm_packages.sh]
  - repository: https://github.com/ROCm/rocm-install-on-linux
    commit: 00a5407c296bed067c5c196c009e14f17fac3c8b
    files: [docs/install/install-methods/package-manager/package-manager-debian.rst]
  - repository: https://github.com/ROCm/ROCm-docker
    commit: 10e747f307cde9381df89d0eda6182eea14683c2
    files: [dev/Dockerfile-ubuntu-22.04-complete]

source: https://stable.repo.amd.com/rocm/core/packages/
versions: ["10.1", "10.2", "10.0", "7.14", 7.2.4]
targets: [any]
provides: [hip, math]
options:
  key: {default: "", help: "The address of the repository's signing key, if it is not AMD's"}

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
  PATH: /opt/rocm/bin:/opt/rocm/lib/llvm/bin:/opt/venv/bin:$PATH
  LD_LIBRARY_PATH: /opt/rocm/lib:/opt/rocm/lib/llvm/lib:/opt/rocm/lib/host-math/lib:/opt/rocm/lib/rocm_sysdeps/lib:$LD_LIBRARY_PATH
install:
  - >-
    if [ -e /opt/rocm ] || command -v rocm-sdk >/dev/null; then
    echo "ERROR: The base already has a ROCm. Take ROCm from the base, or use a base without one, such as ubuntu:24.04." >&2;
    exit 1; fi
  - . /etc/os-release
  - version={{version}} folder={{source}} key={{option.key}}
  # Up to 7.2 a release has a repository of its own, where Debian takes Ubuntu's packages, and the pin keeps the
  # distribution's hipcc and rocminfo from winning. Later ones share a repository, and the pin holds the patch release.
  - |-
    case $version in
      [0-6].*|7.[0-2]|7.[0-2].*)
        case $version in *.*.0) version=${version%.0};; esac
        case $ID$VERSION_ID in debian12) suite=jammy;; debian13) suite=noble;; *) suite=$VERSION_CODENAME;; esac
        repository=${folder%/}/$version usual=https://repo.radeon.com/rocm/rocm.gpg.key
        pinned='*' pin='release o=repo.radeon.com' wanted=
        set -- rocm-dev rocm-libs;;
      *)
        case $version in
          7.*) usual=https://repo.amd.com/rocm/packages/gpg/rocm.gpg;;
          *) usual=https://stable.repo.amd.com/rocm/gpg/packages.gpg;;
        esac
        repository=${folder%/}/$ID$(echo "$VERSION_ID" | tr -d .) suite=stable
        pinned='amdrocm*' pin="version /^$version[.~-]/" wanted="$version[.~-]"
        set --
        for target in {{targets}}; do set -- "$@" "amdrocm-core-sdk$(echo "$version" | cut -d. -f1,2)-$target"; done;;
    esac
  - answer=$(curl -sSL -o /dev/null -w '%{http_code}' "$repository/dists/$suite/Release")
  - |-
    case $answer in 403|404)
      echo "ERROR: $repository has no ROCm $version for $PRETTY_NAME. Check the version, use a base such as ubuntu:24.04, or take ROCm from wheels or a tarball." >&2
      exit 1;;
    esac
  # apt tells a key's form by its file's name.
  - mkdir -p /etc/apt/keyrings
  - keyring=/etc/apt/keyrings/rocm.gpg
  - curl -fsSL -o $keyring "${key:-$usual}"
  - if grep -q -e '-BEGIN PGP' $keyring; then mv $keyring ${keyring%.*}.asc && keyring=${keyring%.*}.asc; fi
  - chmod 644 $keyring
  - echo "deb [arch=amd64 signed-by=$keyring] $repository $suite main" >/etc/apt/sources.list.d/rocm.list
  - >-
    printf '%s\n' "Package: $pinned" "Pin: $pin" 'Pin-Priority: 600' >/etc/apt/preferences.d/rocm
  # A dead source of the base does no harm. If AMD's has failed, the next command tells.
  - apt-get update || true
  - >-
    for package; do
    apt-cache show --no-all-versions "$package" 2>/dev/null | grep -q "^Version: $wanted" ||
    { echo "ERROR: $repository has no $package of ROCm $version. Choose another release, or build it from source." >&2; exit 1; };
    done
  # Without what is only recommended, the kernel driver stays out.
  - DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "$@"
  - rm -rf /var/lib/apt/lists/*
  # Builds read the release from .info, which the newer packages don't link into /opt/rocm.
  - >-
    for part in .info amdgcn bin include lib libexec llvm share; do
    [ -e "/opt/rocm/$part" ] || [ ! -e "/opt/rocm/core/$part" ] || ln -s "core/$part" "/opt/rocm/$part" || exit; done
  - "{ test -x /opt/venv/bin/pip || python3 -m venv /opt/venv; }"

check:
  - name: ROCm's compiler runs, and its libraries load
    run: |
      /opt/rocm/bin/hipcc --version
      python3 -c 'import ctypes; [ctypes.CDLL(f"lib{name}.so") for name in ("amdhip64", "rocblas", "rocfft", "MIOpen", "rccl")]'
versionCommand: rockyard-tool rocm-version

variants:
  # Releases stay on the server that they first came out on.
  - when: {version: '7\..*'}
    source: https://repo.amd.com/rocm/packages-multi-arch/
  - when: {version: '[0-6]\..*|7\.[0-2](\..*)?'}
    source: https://repo.radeon.com/rocm/apt/
  - when: {version: '7\.([3-9]|1[0-2])(\..*)?'}
    refuse:
      problem: AMD has no packages of ROCm {{version}} for single GPU targets.
      advice: Choose 7.13 or later, or 7.2.4 or earlier.
  - unless: {version: '[0-9]+\.[0-9]+(\.[0-9]+)?'}
    refuse:
      problem: "{{version}} is not a release of ROCm, and AMD signs only the packages of releases."
      advice: Give a release number such as 10.1. Nightlies come from wheels or a tarball.
