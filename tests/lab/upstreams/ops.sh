# shellcheck shell=bash
start_repository
echo 'TILE = 64' >__init__.py
echo '#define TILE 64' >tile.h
commit_all "Add the tile size"
publish tiles

# A Python package that can't be imported without its submodule. The branch `native` adds a C extension, the branch
# `broken` fails to build, and v1.0 is an annotated tag.
start_repository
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
lab_git submodule -q add "$GIT_ROOT/tiles.git" lab_ops/tiles
lab_git config -f .gitmodules submodule.lab_ops/tiles.url ../tiles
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
publish ops

# Archives come with and without a folder at the top.
tar --exclude=.git --transform 's|^\.|./ops|' -czf "$WEB_ROOT/ops-in-folder.tar.gz" .
tar --exclude=.git -czf "$WEB_ROOT/ops-flat.tar.gz" .

# The same two behind a login, over git's plain HTTP protocol.
rm -rf "$WEB_ROOT/private"
mkdir "$WEB_ROOT/private"
for name in ops tiles; do
    cp -r "$GIT_ROOT/$name.git" "$WEB_ROOT/private/$name"
    git -C "$WEB_ROOT/private/$name" update-server-info
done

# For the histories that tests make.
lab_git init -q --bare --template= "$GIT_ROOT/scratch.git"
git -C "$GIT_ROOT/scratch.git" config uploadpack.allowFilter true
