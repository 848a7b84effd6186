format: 1
name: ucx
group: Communication
description: UCX with its ROCm transports, for moving GPU memory between processes and machines. In /opt/ucx.
docs: https://docs.open-mpi.org/en/v5.0.1/tuning-apps/networking/rocm.html
verified: 1.13.1 is built from its real source against ROCm 5.2. Other versions are untested.

source: https://github.com/openucx/ucx.git
tagPrefix: v
versions: ["1.18.0", "1.13.1", master]
needs:
  hip: its ROCm transports link to the ROCm runtime
options:
  configure: ""

packages:
  - install: [libnuma1, libibverbs1, librdmacm1]
buildPackages:
  - unless: command -v make && command -v g++
    install: [build-essential]
  - install: [libnuma-dev, libibverbs-dev, librdmacm-dev]
  # Without this package, configure only warns and leaves ROCm out.
  - unless: test -d "${ROCM_PATH:-/opt/rocm}/include" || dpkg -s libhsakmt-dev
    install: [libhsakmt-dev]
sourcePackages:
  - unless: test -f configure || { command -v autoreconf && command -v libtoolize; }
    install: [autoconf, automake, libtool, pkg-config]

build:
  - "{ test -f configure || sh autogen.sh; }"
  - rocm=${ROCM_PATH:-/opt/rocm}
  - '{ test -d "$rocm/include" || rocm=/usr; }'
  - ./configure --prefix=/opt/ucx --with-rocm="$rocm" --disable-static --without-java --without-go
    --disable-logging --disable-debug --disable-assertions --disable-params-check {{words.configure}}
  - make -j"$(nproc)"
  - make install DESTDIR=/out
install:
  - echo /opt/ucx/lib >/etc/ld.so.conf.d/ucx.conf
  - ldconfig
env:
  PATH: /opt/ucx/bin:$PATH

check:
  - name: UCX starts
    run: ucx_info -v
  - name: UCX has its ROCm transport
    run: ls /opt/ucx/lib/ucx/libuct_rocm.so && ! ldd /opt/ucx/lib/ucx/libuct_rocm.so | grep 'not found'
versionCommand: ucx_info -v | grep -o -E '[0-9]+\.[0-9]+\.[0-9]+'
