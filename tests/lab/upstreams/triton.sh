# shellcheck shell=bash
# Triton's source, whose setup.py is in python/ in older releases, and a PyTorch that pins such a release.
stand_in=${BASH_SOURCE[0]%/*}/../bases/stand-in

# write_module FOLDER NAME VERSION: the module's code is on standard input.
write_module() {
    mkdir -p "$1/$2"
    { cat && echo "__version__ = '$3'"; } >"$1/$2/__init__.py"
    printf '%s\n' 'from setuptools import setup' "setup(name='$2', version='$3', packages=['$2'])" >"$1/setup.py"
}

start_repository
sh "$stand_in" triton_code | write_module python triton 3.5.1
commit_all "Release 3.5.1"
pin=$(git rev-parse HEAD)
rm -r python
sh "$stand_in" triton_code | write_module . triton 3.8.0
commit_all "Release 3.8.0"
lab_git branch release/internal/3.8.x
publish github.com/ROCm/triton

start_repository
mkdir -p tools/amd_build .ci/docker/ci_commit_pins
touch tools/amd_build/build_amd.py
echo "$pin" >.ci/docker/ci_commit_pins/triton.txt
sh "$stand_in" tensor_code | write_module . torch 2.9.1
commit_all "Pin Triton"
publish github.com/lab/pytorch
