#!/usr/bin/env bash
# The starter perftest from Debian's source. It has no device code, and the lab has no adapter to send through.
# shellcheck source=tests/catalog/real-base.sh
. "$(dirname "$0")/real-base.sh"

debians="version: 25.01.0, source: '$server/perftest.tar.gz'"
starter perftest "s|^  perftest:.*|  perftest: {$debians}|"
build_fails 'unrecognized options: --enable-rocm-dmabuf'

starter perftest "s|^  perftest:.*|  perftest: {$debians, options: {dmabuf: false}}|"
build
expect_installed perftest '6.[0-9]*'
# shellcheck disable=SC2016 # The shell in the image expands it.
expect_in_image 'nm -D "$(command -v ib_write_bw)" | grep -w hipMalloc' '*U hipMalloc*'
expect_in_image 'ib_write_bw --use_rocm=0 || true' '*Did not detect devices*'
expect_in_image 'python3 -c "import ctypes; print(ctypes.CDLL(\"libnuma.so\").numa_max_node() >= 0)"' '*True'
