format: 1
name: openmpi
extends: autotools
group: Communication
description: Open MPI over UCX, so that MPI programs can send GPU memory. In /opt/openmpi.
docs: https://docs.open-mpi.org/en/v5.0.1/tuning-apps/networking/rocm.html
verified: real
verifiedNote: 4.1.4 is built from its real source and passes messages over UCX in host memory. 4.1.6 and 5.0 are built against stand-ins.

source: https://download.open-mpi.org/release/open-mpi/v4.1/openmpi-{{version}}.tar.gz
versions: ["4.1.6", "4.1.4", "5.0.8"]
releases: {url: "https://www.open-mpi.org/software/ompi/v4.1/", match: 'openmpi-([0-9]+\.[0-9]+\.[0-9]+)\.tar\.gz'}
needs:
  ucx: it sends its messages through UCX
options:
  prefix: {default: /opt/openmpi, help: Where it is installed}

packages:
  # mpicc calls the compiler, and mpirun looks for ssh even on a single machine.
  - unless: command -v make && command -v g++
    install: [build-essential]
  - unless: command -v ssh
    install: [openssh-client]
gigabytesPerJob: 1
build:
  - ucx_info=$(command -v ucx_info)
  - ./configure --prefix={{option.prefix}} --with-ucx="${ucx_info%/bin/*}" --disable-oshmem --disable-mpi-fortran
    ${WITH_ROCM:+"--with-rocm=$(rockyard-tool rocm-path)"} {{words.configure}}
  - make -j"$MAX_JOBS"
  - make install DESTDIR=/out

check:
  - name: Open MPI can send through UCX
    run: "ompi_info | grep 'MCA pml: ucx'"
versionCommand: "ompi_info | sed -n 's/^ *Open MPI: //p'"

variants:
  - unless: {version: 'v?4\.1\.4'}
    verified: stand-in
  - when: {version: '4\.0\..*'}
    source: https://download.open-mpi.org/release/open-mpi/v4.0/openmpi-{{version}}.tar.gz
  - when: {version: '5\.0\..*'}
    source: https://download.open-mpi.org/release/open-mpi/v5.0/openmpi-{{version}}.tar.gz
    releases: {url: "https://www.open-mpi.org/software/ompi/v5.0/", match: 'openmpi-([0-9]+\.[0-9]+\.[0-9]+)\.tar\.gz'}
  # Before 5.0, only UCX knows about GPU memory.
  - unless: {version: 'v?[0-4]\..*'}
    buildEnv: {WITH_ROCM: "1"}
