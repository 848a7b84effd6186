format: 1
name: ucx
extends: autotools
group: Communication
description: UCX with its ROCm transports, for moving GPU memory between processes and machines. In /opt/ucx.
docs: https://docs.open-mpi.org/en/v5.0.1/tuning-apps/networking/rocm.html
verified: real
verifiedNote: 1.13.1 is built from its real source against ROCm 5.2, and 1.18.0 against a stand-in.

source: https://github.com/openucx/ucx.git
tagPrefix: v
versions: ["1.18.0", "1.13.1", master]
needs:
  hip: its ROCm transports link to the ROCm runtime
options:
  prefix: {default: /opt/ucx, help: Where it is installed}

packages:
  - install: [libnuma1, libibverbs1, ibverbs-providers, librdmacm1]
buildPackages:
  - unless: command -v make && command -v g++
    install: [build-essential]
  - install: [libnuma-dev, libibverbs-dev, librdmacm-dev]
  # Without this package, configure only warns and leaves a distribution's ROCm out.
  - unless: test "$(rockyard-tool rocm-path)" != /usr || dpkg -s libhsakmt-dev
    install: [libhsakmt-dev]
gigabytesPerJob: 1
build:
  - ./configure --prefix={{option.prefix}} --with-rocm="$(rockyard-tool rocm-path)" --disable-static --without-java
    --without-go --disable-logging --disable-debug --disable-assertions --disable-params-check {{words.configure}}
  - make -j"$MAX_JOBS"
  - make install DESTDIR=/out
  # They would make libtool ask for UCX's own development packages when it links a program to UCX.
  - rm -f /out{{option.prefix}}/lib/*.la

check:
  - name: UCX starts
    run: ucx_info -v
  - name: UCX has its ROCm transport
    run: cd {{option.prefix}}/lib/ucx && ls libuct_rocm.so && ! ldd ./libuct_rocm.so | grep 'not found'
versionCommand: ucx_info -v | grep -o -E '[0-9]+\.[0-9]+\.[0-9]+'

variants:
  - unless: {version: 'v?1\.13\.1'}
    verified: stand-in
