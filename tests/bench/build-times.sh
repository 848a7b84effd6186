#!/usr/bin/env bash
# The part of tests/bench/builds that runs on the lab's desktop.
# shellcheck source=tests/catalog/common.sh
. "$(dirname "$0")/../catalog/common.sh"

server=git://127.0.0.1:22218/ops
export GIT_AUTHOR_NAME=Lab GIT_AUTHOR_EMAIL=lab@example.invalid GIT_COMMITTER_NAME=Lab GIT_COMMITTER_EMAIL=lab@example.invalid

publish() {
    git -C "$1" add -A
    git -C "$1" commit -q -m change
    git -C "$1" push -q -f $server "HEAD:refs/heads/$1"
}

# A Python extension of 200 C files, as a branch of its own.
make_component() {
    git init -q -b main "$1"
    echo "#define SCALE $RANDOM" >"$1/common.h"
    local number
    for number in $(seq 200); do
        cat >"$1/kernel$number.c" <<C
#include <Python.h>
#include "common.h"
void $1_$number(float *a, float *b, float *c, int n)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            for (int k = 0; k < n; k++) c[i * n + j] += a[i * n + k] * b[k * n + j] * (SCALE + $number);
}
C
    done
    printf '%s\n' 'import glob, setuptools' \
        "setuptools.setup(name='$1', version='1', ext_modules=[setuptools.Extension('$1', glob.glob('*.c'))])" >"$1/setup.py"
    publish "$1"
}

milliseconds() {
    local start=${EPOCHREALTIME/./}
    "$@" >/dev/null
    echo $(((${EPOCHREALTIME/./} - start) / 1000))
}

# compare WHAT COMPONENT...
compare() {
    local what=$1 name ours theirs
    shift
    {
        echo components:
        for name; do echo "  $name: {kind: python-git, source: '$server', version: $name}"; done
    } | recipe bench >/dev/null
    {
        echo "FROM $base"
        for name; do
            echo "RUN git clone -q $server /src/$name && cd /src/$name && git checkout -q $(git -C "$name" rev-parse HEAD)" \
                '&& git submodule update --init --recursive' \
                '&& pip install --break-system-packages --no-deps --no-build-isolation . && rm -rf /src'
        done
    } >Dockerfile
    theirs=$(milliseconds build_by_hand)
    ours=$(milliseconds build)
    awk -v what="$builder: $what" -v ours="$ours" -v theirs="$theirs" \
        'BEGIN { printf "%-48s %6.1f s, peer %6.1f s, ratio %.2f\n", what, ours / 1000, theirs / 1000, ours / theirs }'
}

build_by_hand() {
    on_host "DOCKER_BUILDKIT=$buildkit docker build --network=host -t by-hand -" <Dockerfile >log 2>&1 || fail "the peer failed"
}

[ $# -gt 0 ] || set -- buildkit legacy
for builder; do
    if [ "$builder" = buildkit ]; then use_host mi300x && buildkit=1; else use_host mi210 && buildkit=0; fi
    use_base devel
    six=("$host"_{a,b,c,d,e,f})
    for name in "${six[@]}"; do make_component "$name"; done
    compare "first build" "${six[@]}"
    compare "nothing changed" "${six[@]}"
    # Every file includes the header, so the compiler cache is of no help here.
    echo "#define SCALE 0.5" >"${six[0]}/common.h"
    publish "${six[0]}"
    compare "first component changed" "${six[@]}"
    if [ "$buildkit" = 1 ]; then
        echo 'int one_more;' >>"${six[0]}/kernel7.c"
        publish "${six[0]}"
        compare "one file changed, that component alone" "${six[0]}"
    fi
done
