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

# A Python extension of 40 HIP files, whose setup.py calls Debian's hipcc by its whole path, as PyTorch's do.
compare_hip() {
    use_host mi300x && buildkit=1 base=lab/python:12
    printf '%s\n' 'apt: [hipcc, build-essential, git, python3-dev, python3-pip, python3-wheel]' | recipe with-hipcc >/dev/null
    build
    base=$(jq -r .image report.json)
    git init -q -b main hip
    for number in $(seq 40); do
        printf '%s\n' '#include <hip/hip_runtime.h>' \
            "__global__ void scale$number(float *x) { x[threadIdx.x] *= $number; }" >"hip/kernel$number.hip"
    done
    cat >hip/setup.py <<'PYTHON'
import glob, setuptools, subprocess
from setuptools.command.build_ext import build_ext

class Kernels(build_ext):
    def build_extension(self, extension):
        for name in sorted(glob.glob("*.hip")):
            subprocess.check_call(["/usr/bin/hipcc", "--offload-arch=gfx90a", "-fPIC", "-c", name, "-o", name + ".o"])
            extension.extra_objects.append(name + ".o")
        super().build_extension(extension)

setuptools.setup(name="hip", version="1", ext_modules=[setuptools.Extension("hip", ["module.c"])], cmdclass={"build_ext": Kernels})
PYTHON
    echo 'int module;' >hip/module.c
    publish hip
    echo "components: {hip: {kind: python-git, source: '$server', version: hip}}" | recipe bench >/dev/null
    build
    echo '__global__ void one_more() {}' >>hip/kernel7.hip
    publish hip
    compare "one of 40 files changed" hip
}

# BuildKit has to fetch such a line through its cache.
compare_long_line() {
    local name line
    for name in mi210 radeon mi300x; do
        use_host $name && base=debian:12-slim
        echo "run: [': $RANDOM; head -c 100M /dev/zero | tr -c x x; echo']" | recipe line >/dev/null
        line+=" $(milliseconds build)"
    done
    awk '{ peer = ($1 + $2) / 2; printf "%-48s %6.1f s, peer %6.1f s, ratio %.2f\n", "buildkit: a line of 100 MB", $3 / 1000, peer / 1000, $3 / peer }' <<<"$line"
}

[ $# -gt 0 ] || set -- buildkit legacy hip long_line
for builder; do
    case $builder in hip | long_line) "compare_$builder" && continue ;; esac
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
