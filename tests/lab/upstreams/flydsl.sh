# shellcheck shell=bash
# FlyDSL's wheels and source. MLIR asks for nanobind 2, and the newest is 3.

# write_language FOLDER: as the real one, it loads nothing compiled until its compiler is imported, and has MLIR start
# ROCm's linker under a bare name.
write_language() {
    mkdir -p "$1"
    touch "$1/__init__.py"
    echo 'class Stream(str): pass' >"$1/expr.py"
    cat >"$1/compiler.py" <<'PYTHON'
import os
import subprocess

import numpy
import torch


class kernel:
    def __init__(self, function):
        pass

    def __call__(self):
        return self

    def launch(self, grid, block, stream):
        subprocess.run(["ld.lld"], executable=os.environ.get("ROCM_PATH", "") + "/llvm/bin/ld.lld", check=True)


def jit(function):
    return function
PYTHON
}

for version in 0.2.4 0.3.1 0.4.0 0.5.4; do
    start_folder
    write_language flydsl
    echo "__version__ = '$version'" >flydsl/__init__.py
    publish_wheel pypi.org/simple flydsl "$version"
done
publish_module pypi.org/simple numpy 2.3.0
publish_module pypi.org/simple nanobind 2.12.0
publish_module pypi.org/simple nanobind 3.0.0

start_repository
mkdir -p include/dlpack
touch include/dlpack/dlpack.h
commit_all "Add the header"
publish github.com/dmlc/dlpack

start_repository
commit_all "Add MLIR"
llvm=$(git rev-parse HEAD)
publish github.com/llvm/llvm-project

start_repository
mkdir -p scripts thirdparty
write_language python/flydsl
echo "{\"upstream\": {\"llvm_hash\": \"$llvm\"}}" >thirdparty/llvm-build-info.json
cat >scripts/build_llvm.sh <<'SH'
set -e
[[ $1 =~ ^-j[0-9]+$ ]] && command -v cmake || exit 1
git clone -q https://github.com/llvm/llvm-project.git ../llvm-project
pip install nanobind
python3 -c 'import nanobind; assert nanobind.__version__ < "3", "MLIR found no compatible nanobind"'
prefix=${LLVM_INSTALL_DIR:-../llvm-project/mlir_install}
rm -rf "$prefix"
mkdir -p "$prefix/lib/cmake/mlir"
cat thirdparty/llvm-build-info.json /proc/sys/kernel/random/uuid >"$prefix/lib/cmake/mlir/MLIRConfig.cmake"
SH
cat >scripts/build.sh <<'SH'
set -e
config=${MLIR_PATH:?not set and could not be auto-detected}/lib/cmake/mlir/MLIRConfig.cmake
grep -F -f thirdparty/llvm-build-info.json "$config"
ls thirdparty/dlpack/include/dlpack/dlpack.h "$ROCM_PATH/include/hip"
python3 -c 'import nanobind; assert nanobind.__version__ == "2.12.0"'
mkdir -p build-fly/python_packages/flydsl/_mlir
echo "BUILD = '$(tail -n 1 "$config")'" >build-fly/python_packages/flydsl/_mlir/__init__.py
SH
printf '%s\n' '[build-system]' 'requires = ["setuptools>=64", "wheel", "nanobind>=2.0"]' >pyproject.toml
cat >setup.py <<'PYTHON'
import os

from setuptools import setup

suffix = "" if os.environ.get("FLYDSL_RELEASE_TYPE") == "release" else ".dev1"
setup(name="flydsl", version="0.3.1" + suffix, packages=["flydsl", "flydsl._mlir"],
      package_dir={"": "python", "flydsl._mlir": "build-fly/python_packages/flydsl/_mlir"})
PYTHON
add_submodule github.com/dmlc/dlpack thirdparty/dlpack
commit_all "Add the language"
lab_git tag v0.3.1
sed -i s/0.3.1/0.3.2/ setup.py
commit_all "Move on from the release"
lab_git checkout -q -b new-llvm
echo '{"upstream": {"llvm_hash": "main"}}' >thirdparty/llvm-build-info.json
commit_all "Move to another LLVM"
lab_git checkout -q main
publish github.com/ROCm/FlyDSL
