format: 1
name: openmpi
extends: autotools
group: Communication
description: Open MPI over UCX, so that MPI programs can send GPU memory. In /opt/openmpi.
docs: https://docs.open-mpi.org/en/v5.0.1/tuning-apps/networking/rocm.html
verified: real
verifiedNote: 4.1.4 is built from its real source and passes messages over UCX in host memory. No later release has been built.
readAgainst:
  - repository: https://github.com/open-mpi/ompi
    commit: 0da975f6620af8808e8afe31ff0bfe2a0fbd8c0f
    files: [config/opal_check_rocm.m4, docs/tuning-apps/networking/rocm.rst]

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
  # ROCm's wheels and archives are not on the loader's path.
  - rocm=$(rockyard-tool rocm-path)
  - LDFLAGS="${WITH_ROCM:+-Wl,-rpath,$rocm/lib} $LDFLAGS" ./configure --prefix={{option.prefix}}
    --with-ucx="${ucx_info%/bin/*}" --disable-oshmem --disable-mpi-fortran ${WITH_ROCM:+"--with-rocm=$rocm"} {{words.configure}}
  - make -j"$MAX_JOBS"
  - make install DESTDIR=/out

# Without an InfiniBand card, Open MPI takes UCX only when told that any transport will do.
check:
  - name: Open MPI can send through UCX
    run: |
      cd "$(mktemp -d)"
      echo '#include <mpi.h>' >sum.c
      echo 'int main(void) { int one = 1, sum = 0; MPI_Init(0, 0);' >>sum.c
      echo 'MPI_Allreduce(&one, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD); return MPI_Finalize() || sum != 2; }' >>sum.c
      mpicc sum.c -o sum
      export OMPI_MCA_pml=ucx OMPI_MCA_pml_ucx_tls=any OMPI_MCA_pml_ucx_devices=any
      timeout 120 mpirun --allow-run-as-root --oversubscribe --bind-to none -np 2 ./sum
versionCommand: "ompi_info | sed -n 's/^ *Open MPI: //p'"

variants:
  - unless: {version: 'v?4\.1\.4'}
    verified: read
  - when: {version: '4\.0\..*'}
    source: https://download.open-mpi.org/release/open-mpi/v4.0/openmpi-{{version}}.tar.gz
  - when: {version: '5\.0\..*'}
    source: https://download.open-mpi.org/release/open-mpi/v5.0/openmpi-{{version}}.tar.gz
    releases: {url: "https://www.open-mpi.org/software/ompi/v5.0/", match: 'openmpi-([0-9]+\.[0-9]+\.[0-9]+)\.tar\.gz'}
  # Before 5.0, only UCX knows about GPU memory.
  - unless: {version: 'v?[0-4]\..*'}
    buildEnv: {WITH_ROCM: "1"}
