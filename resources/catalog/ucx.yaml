format: 1
name: ucx
extends: autotools
group: Communication
description: UCX with its ROCm transports, for moving GPU memory between processes and machines. In /opt/ucx.
docs: https://docs.open-mpi.org/en/v5.0.1/tuning-apps/networking/rocm.html
verified: real
verifiedNote: 1.13.1 is built from its real source against ROCm 5.2. No later release has been built.
readAgainst:
  - repository: https://github.com/openucx/ucx
    commit: 01f5412e583e248102048eacdbcbb12d939e54c9
    files: [config/m4/rocm.m4]
  - repository: https://github.com/openucx/ucx
    commit: 0156568f6113df40ccf9f7c76f37c889f1def3dd
    files: [autogen.sh]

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
  # ROCm's wheels and archives are not on the loader's path.
  - rocm=$(rockyard-tool rocm-path)
  - LDFLAGS="-Wl,-rpath,$rocm/lib $LDFLAGS" ./configure --prefix={{option.prefix}} --with-rocm="$rocm" --disable-static
    --without-java --without-go --disable-logging --disable-debug --disable-assertions --disable-params-check
    {{words.configure}}
  - >-
    { grep 'define uct_MODULES .*rocm' config.h ||
    { echo "error: UCX's configure found no usable ROCm in $rocm, and would leave its ROCm transport out" >&2; false; }; }
  - make -j"$MAX_JOBS"
  - make install DESTDIR=/out
  # They would make libtool ask for UCX's own development packages when it links a program to UCX.
  - rm -f /out{{option.prefix}}/lib/*.la

check:
  - name: UCX starts
    run: ucx_info -v
  - name: UCX loads its ROCm transport
    run: UCX_LOG_LEVEL=info UCX_MODULE_LOG_LEVEL=info ucx_info -d | grep ' loaded .*/libuct_rocm'
versionCommand: ucx_info -v | grep -o -E '[0-9]+\.[0-9]+\.[0-9]+'

variants:
  - unless: {version: 'v?1\.13\.1'}
    verified: read
