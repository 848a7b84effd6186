# shellcheck shell=bash
# It links to the real RDMA libraries. Its configure is written by hand, to spare the tests the time of autotools.
start_repository
printf '%s\n' '#!/bin/sh' 'command -v autoconf automake libtoolize && install configure.in configure' >autogen.sh
chmod +x autogen.sh
cat >configure.in <<'SH'
#!/bin/sh
prefix=/usr flags=
for word; do
    case $word in
    --prefix=*) prefix=${word#*=} ;;
    --enable-rocm) flags="$flags -DHAVE_ROCM" ;;
    --enable-rocm-dmabuf) flags="$flags -DHAVE_ROCM_DMABUF" ;;
    --with-rocm=*) flags="$flags -I${word#*=}/include -L${word#*=}/lib -Wl,-rpath=${word#*=}/lib -lamdhip64 -lhsa-runtime64" ;;
    *) echo "configure: error: unrecognized option: $word" >&2 && exit 1 ;;
    esac
done
cat >Makefile <<MAKE
ib_write_bw: ; \$(CC) write_bw.c -o \$@ -Wl,--no-as-needed $flags -libverbs -lrdmacm -libumad -lpci
install: ; install -D ib_write_bw \$(DESTDIR)$prefix/bin/ib_write_bw
MAKE
SH
cat >write_bw.c <<'C'
#include <infiniband/umad.h>
#include <pci/pci.h>
#include <rdma/rdma_cma.h>
#include <stdio.h>
#include <string.h>
#ifdef HAVE_ROCM
#include <hip/hip_runtime_api.h>
#include <hsa/hsa_ext_amd.h>
#endif

int main(int count, char **words)
{
    if (count > 1 && !strcmp(words[1], "--version")) {
        puts("Version: 6.28");
        return 1;
    }
#ifdef HAVE_ROCM
    puts("      --use_rocm=<rocm device id>");
#ifdef HAVE_ROCM_DMABUF
    puts("      --use_rocm_dmabuf");
#endif
#endif
    return 1;
}
C
commit_all "Add the benchmark"
lab_git tag 26.04.17
publish github.com/linux-rdma/perftest
