# shellcheck shell=bash
# Stand-in upstreams: small git repositories shaped like the real ones, served by `git daemon`.

lab_git() {
    GIT_CONFIG_GLOBAL=/dev/null git -c user.name=Lab -c user.email=lab@example.invalid -c init.defaultBranch=main \
        -c protocol.file.allow=always "$@"
}

commit_all() {
    lab_git add -A
    lab_git commit -q -m "$1"
}

make_tiles() {
    lab_git init -q
    echo 'TILE = 64' >__init__.py
    echo '#define TILE 64' >tile.h
    commit_all "Add the tile size"
}

# A Python package that can't be imported without its submodule. The branch `native` adds a C extension, the branch
# `broken` fails to build, and v1.0 is an annotated tag.
make_ops() {
    lab_git init -q
    mkdir lab_ops
    printf '%s\n' 'from .tiles import TILE' 'REVISION = "first"' >lab_ops/__init__.py
    printf '%s\n' '[build-system]' 'requires = ["setuptools", "wheel"]' >pyproject.toml
    cat >setup.py <<'PYTHON'
import glob
import sys

from setuptools import Extension, setup

print("WARNING: lab-ops is a stand-in", file=sys.stderr)
extensions = [Extension("lab_ops.native", [path]) for path in glob.glob("*.c")]
setup(name="lab-ops", version="1.0", packages=["lab_ops", "lab_ops.tiles"], ext_modules=extensions)
PYTHON
    lab_git submodule -q add ../tiles lab_ops/tiles
    commit_all "Add the package"
    lab_git tag -a v1.0 -m "Release 1.0"
    sed -i s/first/second/ lab_ops/__init__.py
    commit_all "Move on from the release"

    lab_git checkout -q -b native
    cat >native.c <<'C'
#include <Python.h>
#include "lab_ops/tiles/tile.h"

static struct PyModuleDef definition = {PyModuleDef_HEAD_INIT, "native"};

PyMODINIT_FUNC PyInit_native(void)
{
    PyObject *module = PyModule_Create(&definition);
    PyModule_AddIntMacro(module, TILE);
    return module;
}
C
    commit_all "Add a C extension"

    lab_git checkout -q -b broken main
    sed -i '1i import lab_missing_helper' setup.py
    commit_all "Break the build"
    lab_git checkout -q main
}

# make_upstreams GIT_FOLDER WEB_FOLDER: leaves tiles and ops as bare repositories, and ops as archives.
make_upstreams() {
    local name
    for name in tiles ops; do
        mkdir -p "$1/drafts/$name"
        (cd "$1/drafts/$name" && "make_$name")
        lab_git clone -q --bare "$1/drafts/$name" "$1/$name"
    done
    # Archives come with and without a folder at the top.
    tar -C "$1/drafts" --exclude=.git -czf "$2/ops-in-folder.tar.gz" ./ops
    tar -C "$1/drafts/ops" --exclude=.git -czf "$2/ops-flat.tar.gz" .
    rm -rf "${1:?}/drafts"
}
