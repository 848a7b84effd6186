format: 1
name: perftest
extends: autotools
group: Benchmarks
description: RDMA bandwidth and latency benchmarks such as ib_write_bw, able to use GPU memory through dmabuf.
docs: https://github.com/linux-rdma/perftest
verified: read
verifiedNote: >-
  25.01.0 is built from its real source against Debian's ROCm, but it is older than dmabuf. No data has been sent.
readAgainst:
  - repository: https://github.com/linux-rdma/perftest
    commit: 0131356d05f16c7cdd633685f135661927dae55a
    files: [configure.ac]
  - repository: https://github.com/linux-rdma/perftest
    commit: 05200c2fc2599f72dc1b6bd70de1b966c88150d9
    files: [src/rocm_memory.c]
  - repository: https://github.com/linux-rdma/perftest
    commit: 345f8606cfbdc6d695c8e6f5af07e395507fbc27
    files: [src/numa_loader.c]
  - repository: https://github.com/linux-rdma/perftest
    commit: 85efdb3c255005ff526e05d11a526fd25ab10e71
    files: [.github/workflows/ubuntu24_04_rocm7_2.yaml]

source: https://github.com/linux-rdma/perftest.git
# The commit is of July 2026. Where /boot lacks the kernel's configuration, it finds dmabuf among the kernel's symbols.
versions: [00b55b6660d0170dabe2c1b49193e8fbe265086e, master, 26.04.17]
needs:
  hip: it allocates GPU memory through HIP and HSA
options:
  dmabuf: {type: flag, default: true, help: "Adds --use_rocm_dmabuf. Turn it off for 25.01.0 and older, which lack it."}

# Without the providers, libibverbs finds no adapter. It opens libnuma by the name that only libnuma-dev has.
packages:
  - install: [libibverbs1, ibverbs-providers, librdmacm1, libibumad3, libpci3, libnuma-dev]
buildPackages:
  - unless: command -v make && command -v c++
    install: [build-essential]
  - install: [libibverbs-dev, librdmacm-dev, libibumad-dev, libpci-dev]
build:
  - ./configure --enable-option-checking=fatal --prefix={{option.prefix}} --with-rocm="$(rockyard-tool rocm-path)"
    --enable-rocm ${WITH_DMABUF:+--enable-rocm-dmabuf} {{words.configure}}
  - make -j"$MAX_JOBS"
  - make install DESTDIR=/out
install: []

# --help and --version exit with a failure, so only their text counts.
check:
  - name: ib_write_bw can use GPU memory
    run: |
      { ib_write_bw --help || true; } | grep use_rocm=
versionCommand: |
  { ib_write_bw --version || true; } | sed -n 's/^Version: *//p'

variants:
  - when: {option.dmabuf: "true"}
    buildEnv: {WITH_DMABUF: "1"}
    check:
      - name: ib_write_bw can use GPU memory through dmabuf
        run: |
          { ib_write_bw --help || true; } | grep use_rocm_dmabuf
  - when: {option.dmabuf: "true", version: 'v?(25\.|26\.04\.).*'}
    note: In a container, --use_rocm_dmabuf fails with this release, which looks for the kernel's configuration in /boot.
  - when: {version: 'v?25\.01\.0.*'}
    verified: real
