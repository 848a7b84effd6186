# shellcheck shell=bash
# FlyDSL's wheels and source. MLIR asks for nanobind 2, and the newest is 3.
for version in 0.2.4 0.3.1 0.4.0 0.5.4; do
    publish_module pypi.org/simple flydsl "$version"
done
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
mkdir -p scripts thirdparty python/flydsl
echo "{\"upstream\": {\"llvm_hash\": \"$llvm\"}}" >thirdparty/llvm-build-info.json
cat >scripts/build_llvm.sh <<'SH'
set -e
[[ $1 =~ ^-j[0-9]+$ ]] && command -v cmake || exit 1
git clone -q https://github.com/llvm/llvm-project.git ../llvm-project
pip install nanobind==2.12.0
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
printf '%s\n' 'from . import _mlir' '__version__ = "0.3.1"' >python/flydsl/__init__.py
printf '%s\n' '[build-system]' 'requires = ["setuptools>=64", "wheel", "nanobind>=2.0"]' >pyproject.toml
cat >setup.py <<'PYTHON'
from setuptools import setup

setup(name="flydsl", version="0.3.1.dev1", packages=["flydsl", "flydsl._mlir"],
      package_dir={"": "python", "flydsl._mlir": "build-fly/python_packages/flydsl/_mlir"})
PYTHON
add_submodule github.com/dmlc/dlpack thirdparty/dlpack
commit_all "Add the language"
lab_git tag v0.3.1
sed -i s/0.3.1/0.3.2/ setup.py python/flydsl/__init__.py
commit_all "Move on from the release"
lab_git checkout -q -b new-llvm
echo '{"upstream": {"llvm_hash": "main"}}' >thirdparty/llvm-build-info.json
commit_all "Move to another LLVM"
lab_git checkout -q main
publish github.com/ROCm/FlyDSL
