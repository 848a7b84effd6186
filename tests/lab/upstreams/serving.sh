# shellcheck shell=bash
# vLLM and SGLang. Each pins an aiter that is not the catalogue's default.
publish_module pypi.org/simple lab-tokenizer 1.0
publish_module pypi.org/simple nvidia-cublas 13.0

start_repository
mkdir docker requirements vllm
printf '%s\n' 'ARG FA_BRANCH="4a948e9c"' 'ARG AITER_BRANCH="v0.1.19"' 'ARG AITER_BRANCH' >docker/Dockerfile.rocm_base
echo lab-tokenizer >requirements/rocm.txt
touch vllm/{_C,_rocm_C}.py
echo 'def main(): import amdsmi, lab_tokenizer' >vllm/__init__.py
cat >vllm/_custom_ops.py <<'PYTHON'
from types import SimpleNamespace

import torch

torch.ops = SimpleNamespace(_C=SimpleNamespace(silu_and_mul=lambda out, x: setattr(out, "value", 0.731)))
PYTHON
cat >setup.py <<'PYTHON'
from importlib.metadata import version

from setuptools import setup

requirements = open("requirements/rocm.txt").read().split()
assert all(map(version, requirements))
setup(name="vllm", version="0.34.0", packages=["vllm"], install_requires=requirements,
      entry_points={"console_scripts": ["vllm = vllm:main"]})
PYTHON
commit_all "Serve models"
lab_git tag v0.34.0
echo nvidia-cublas >>requirements/rocm.txt
commit_all "Require a library for CUDA"
publish github.com/vllm-project/vllm

start_repository
mkdir -p docker python/sglang/kernels/aot/sgl_kernel
printf '%s\n' 'FROM base AS gfx942' 'ENV AITER_COMMIT_DEFAULT="v0.1.19"' \
    'FROM base AS gfx1250-rocm1000' 'ENV AITER_COMMIT_DEFAULT="v0.1.20"' >docker/rocm.Dockerfile
cd python || exit
printf '%s\n' '[project]' 'name = "sglang"' 'version = "0.5.23"' 'dependencies = ["nvidia-cublas"]' >pyproject.toml
cat >pyproject_other.toml <<'TOML'
[project]
name = "sglang"
version = "0.5.23"

[project.optional-dependencies]
runtime_common = ["lab-tokenizer"]
monokernels_hip = ["sgl-amd-mono @ git+https://github.com/sgl-project/sgl-amd-mono.git"]
srt_hip = ["sglang[runtime_common]", "torch<2.11"]
srt_hip_rocm724 = ["sglang[runtime_common]", "torch==2.11.0"]
srt_hip_rocm101 = ["sglang[monokernels_hip]", "sglang[runtime_common]", "torch==2.14.0"]

[tool.setuptools]
packages = ["sglang"]
TOML
echo 'import amdsmi, lab_tokenizer, sgl_kernel' >sglang/launch_server.py
cd sglang/kernels/aot || exit
printf '%s\n' '[build-system]' 'requires = ["torch>=2.8.0", "wheel"]' >pyproject_rocm.toml
printf '%s\n' 'def silu_and_mul(x):' '    x.count, x.value = x.count // 2, 0.731' '    return x' >sgl_kernel/__init__.py
cat >setup_rocm.py <<'PYTHON'
import os

from setuptools import setup

flags = ["-std=c++17"]
assert flags[0].endswith("20"), "#error C++20 or later compatible compiler is required to use ATen."
setup(name="sglang-kernel", version="0.4.5+" + os.environ.get("AMDGPU_TARGET", "gfx942"), packages=["sgl_kernel"])
PYTHON
cd ../../../.. || exit
commit_all "Serve models"
lab_git tag v0.5.23
publish github.com/sgl-project/sglang
