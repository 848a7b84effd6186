#!/usr/bin/env bash
# UCX and Open MPI from their real source, on Debian's real ROCm. Only the GPUs are stand-ins.
# shellcheck source=tests/catalog/common.sh
. "$(dirname "$0")/common.sh"

use_host mi300x
base=debian:12-slim
# Optimising, and the parts of Open MPI that passing a message doesn't use, would only add minutes.
recipe real-mpi <<'YAML'
targets: [gfx90a]
components:
  ucx:
    version: 1.13.1
    source: http://127.0.0.1:22280/ucx-1.13.1.tar.gz
    options: {configure: --disable-dependency-tracking --enable-compiler-opt=0 CFLAGS=-O0}
  openmpi:
    version: 4.1.4
    source: http://127.0.0.1:22280/openmpi-4.1.4.tar.xz
    options:
      configure: --disable-dependency-tracking --disable-io-romio --disable-io-ompio --without-treematch CFLAGS=-O0
YAML
build
expect_installed ucx 1.13.1
expect_installed openmpi 4.1.4

# Without an InfiniBand card, Open MPI takes UCX only when told that any transport will do.
# shellcheck disable=SC2016 # The shell in the image expands it.
expect_in_image '
    cd "$(mktemp -d)"
    cat >send.c <<C
#include <mpi.h>
#include <stdio.h>

int main(int argc, char** argv)
{
    int rank, number = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (rank == 0) {
        number = 42;
        MPI_Send(&number, 1, MPI_INT, 1, 0, MPI_COMM_WORLD);
    } else {
        MPI_Recv(&number, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        printf("rank %d received %d\n", rank, number);
    }
    return MPI_Finalize();
}
C
    mpicc send.c -o send
    echo "user $(id -u)"
    timeout 60 mpirun -np 2 --oversubscribe --mca pml ucx --mca pml_ucx_tls any --mca pml_ucx_devices any ./send
' '*user 2100*rank 1 received 42*'

# UCX's configure only warns of this.
recipe no-rocm <<'YAML'
targets: [gfx90a]
components:
  ucx: {version: 1.13.1, source: "http://127.0.0.1:22280/ucx-1.13.1.tar.gz", options: {configure: --with-rocm=/nowhere}}
YAML
build_fails 'found no usable ROCm'
