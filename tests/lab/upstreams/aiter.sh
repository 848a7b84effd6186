# shellcheck shell=bash
start_repository
mkdir -p include/ck
echo '#define CK_TILE 64' >include/ck/ck.hpp
commit_all "Add the headers"
publish github.com/ROCm/composable_kernel

start_repository
mkdir -p aiter/jit
touch aiter/jit/__init__.py
# As the real one, it compiles a module on its first import, and finds it only in its own folder.
cat >aiter/__init__.py <<'PYTHON'
import math
import os
import subprocess

import flydsl
import torch
import triton

if tuple(map(int, triton.__version__.split(".")[:2])) < (3, 6):
    raise RuntimeError(f"aiter gluon kernels require triton>=3.6.0, found {triton.__version__}")
if not os.path.exists("/dev/kfd"):
    raise RuntimeError("Get GPU arch from rocminfo failed")
if os.environ.get("GPU_ARCHS", "native") != "native":
    raise RuntimeError("GPU_ARCHS would override the GPU's own target")
jit = os.path.dirname(__file__) + "/jit"
if not os.access(jit, os.W_OK):
    raise ModuleNotFoundError("No module named 'aiter.jit.module_aiter_core'")
if not os.path.exists(jit + "/module_aiter_core.so"):
    os.makedirs(jit + "/build/module_aiter_core", exist_ok=True)
    with open(jit + "/module_aiter_core.so", "wb") as module:
        module.write(subprocess.check_output(["hipcc", "--version"]))
with open(jit + "/module_aiter_core.so") as module:
    if "stale" in module.read():
        raise AttributeError("module 'aiter.jit.module_aiter_core' has no attribute 'MlaVersion'")


def silu_and_mul(out, x):
    out.value = x.value**2 / (1 + math.exp(-x.value))
PYTHON
cat >setup.py <<'PYTHON'
import os
import re
import shutil
import subprocess

from setuptools import setup

if os.environ.get("AITER_USE_SYSTEM_TRITON") != "1":
    raise SystemExit("[aiter] Replacing existing triton")
targets = os.environ.get("GPU_ARCHS", "native")
for target in targets.split(";"):
    assert re.fullmatch("gfx(90a|942|950|1[12]..)", target), f"One of GPU archs of {targets} is invalid or not supported"
assert os.path.exists("3rdparty/composable_kernel/include"), "CK is needed by aiter"
shutil.copytree("3rdparty", "aiter_meta/3rdparty", dirs_exist_ok=True)
if int(os.environ.get("PREBUILD_KERNELS", "0")):
    import flydsl
    import torch

    with open("aiter/jit/module_fmha_v3_fwd.so", "w") as module:
        print(targets, file=module)

tag, distance, commit = subprocess.check_output("git describe --tags --long --match v*".split(), text=True).split("-")
setup(
    name="amd-aiter",
    version=tag[1:] if distance == "0" else f"{tag[1:]}.post{distance}+{commit.strip()}",
    packages=["aiter", "aiter.jit", "aiter_meta"],
    package_data={"": ["*.so", "3rdparty/*/include/*/*"]},
    python_requires=">=3.10",
    install_requires=["flydsl==0.2.4"],
)
PYTHON
printf '%s\n' '[build-system]' 'requires = ["setuptools>=45", "wheel"]' >pyproject.toml
echo flydsl==0.2.4 >requirements.txt
add_submodule github.com/ROCm/composable_kernel 3rdparty/composable_kernel
commit_all "Add the kernels"
lab_git tag v0.1.19
commit_all "Tune the kernels"
lab_git tag pin-b4d9154d125e09efbe098d986e40fea3549c1244
sed -i s/==0.2.4/==0.3.1/ setup.py requirements.txt
commit_all "Move to FlyDSL 0.3.1"
lab_git tag v0.1.20
sed -i s/==0.3.1/==0.4.0/ setup.py requirements.txt
commit_all "Move to FlyDSL 0.4.0"
publish github.com/ROCm/aiter
