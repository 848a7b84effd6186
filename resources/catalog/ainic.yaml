format: 1
name: ainic
group: Communication
description: The RDMA library for AMD's Pensando AI NICs. Its version must suit the host's driver.
docs: https://github.com/AMD-AGI/Primus/blob/main/.github/workflows/docker-release/Dockerfile.primus-v26.8
verified: stand-in
verifiedNote: Against an unsigned stand-in repository. AMD's own was not seen, so packages for Ubuntu 22.04 are unconfirmed.
readAgainst:
  - repository: https://github.com/AMD-AGI/Primus
    commit: 2d59b2d9d1c9ff813fff06f017aa04d24690c527
    files: [.github/workflows/docker-release/Dockerfile.primus-v26.8]
note: AMD's AINIC repository is unauthenticated, so apt installs libionic-dev without checking a signature. The repository is removed from the image afterwards.

source: https://repo.radeon.com/amdainic/pensando/ubuntu
versions: [1.117.5-a-77]
releases: {url: "https://repo.radeon.com/amdainic/pensando/ubuntu/", match: 'href="([0-9][0-9a-z.-]*)/"'}

packages:
  - install: [ca-certificates, libibverbs-dev]
install:
  - if grep -q jammy /etc/os-release; then suite=jammy; else suite=noble; fi
  - echo 'deb [trusted=yes]' {{source}}/{{version}} "$suite" main >/etc/apt/sources.list.d/ainic.list
  # A dead source of the base does no harm.
  - apt-get update || true
  - DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends libionic-dev
  - rm -rf /etc/apt/sources.list.d/ainic.list /var/lib/apt/lists/*

check:
  # The loader only warns of a library that it can't find.
  - name: libionic loads with the image's libibverbs
    run: LD_BIND_NOW=1 LD_PRELOAD=libionic.so.1 grep libionic /proc/self/maps
versionCommand: dpkg-query --show --showformat='${Version}\n' libionic-dev
