format: 1
name: perftest
extends: autotools
group: Benchmarks
description: RDMA bandwidth and latency benchmarks such as ib_write_bw, able to use GPU memory through dmabuf.
docs: https://github.com/linux-rdma/perftest
verified: stand-in
verifiedNote: The stand-in links to the real RDMA libraries, and has its GPU options only if configured for them.

source: https://github.com/linux-rdma/perftest.git
versions: [26.04.17, master]
needs:
  hip: it allocates GPU memory through HIP and HSA

# Without the providers, libibverbs finds no adapter.
packages:
  - install: [libibverbs1, ibverbs-providers, librdmacm1, libibumad3, libpci3]
buildPackages:
  - unless: command -v make && command -v c++
    install: [build-essential]
  - install: [libibverbs-dev, librdmacm-dev, libibumad-dev, libpci-dev]
build:
  - ./configure --prefix={{option.prefix}} --enable-rocm --enable-rocm-dmabuf --with-rocm="$(rockyard-tool rocm-path)"
    {{words.configure}}
  - make -j"$MAX_JOBS"
  - make install DESTDIR=/out
install: []

# --help and --version exit with a failure, so only their text counts.
check:
  - name: ib_write_bw can use GPU memory through dmabuf
    run: |
      { ib_write_bw --help || true; } | grep use_rocm_dmabuf
versionCommand: |
  { ib_write_bw --version || true; } | sed -n 's/^Version: *//p'
