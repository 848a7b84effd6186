# shellcheck shell=bash
# TheRock, the ccache release that it needs, and the frameworks that are built on it. Their contents come from the
# stand-ins in amd-wheels.sh.

stand_in=${BASH_SOURCE[0]%/*}/../bases/stand-in

start_folder
mkdir ccache-4.12.1-linux-x86_64
printf '%s\n' '#!/bin/sh' 'echo ccache version 4.12.1' >ccache-4.12.1-linux-x86_64/ccache
chmod +x ./*/ccache
releases=$WEB_ROOT/github.com/ccache/ccache/releases/download/v4.12.1
mkdir -p "$releases"
tar -cJf "$releases/ccache-4.12.1-linux-x86_64.tar.xz" ccache-*

start_repository
tar -xzf "$WEB_ROOT/repo.amd.com/rocm/tarball-multi-arch/therock-dist-linux-gfx94X-dcgpu-7.14.0.tar.gz" \
    --exclude=.kpack --exclude=librocblas.so
touch lib/rocm_sysdeps/README
cp /bin/true lib/llvm/bin/clang
commit_all "Add the runtime"
publish github.com/ROCm/rocm-systems

publish_module pypi.org/simple meson 1.7.0

start_repository
mkdir build_tools cmake dockerfiles
printf 'therock_add_amdgpu_target(%s)\n' gfx942 gfx1100 >cmake/therock_amdgpu_targets.cmake
echo 'meson>=1.7.0' >requirements.txt
cat >dockerfiles/install_pinned_patchelf.sh <<'SH'
printf '%s\n' '#!/bin/sh' 'echo patchelf 0.18.0+therock.d0f70eea5397' >"$INSTALL_PREFIX/bin/patchelf"
chmod +x "$INSTALL_PREFIX/bin/patchelf"
SH
cat >build_tools/fetch_sources.py <<'PYTHON'
import subprocess

subprocess.check_call(["git", "submodule", "update", "--init", "rocm-systems"])
open(".rocm-systems.smrev", "w").close()
PYTHON
echo 'print("export CCACHE_CONFIGPATH=/src/.ccache/ccache.conf")' >build_tools/setup_ccache.py
cat >CMakeLists.txt <<'CMAKE'
cmake_minimum_required(VERSION 3.25)
project(THEROCK NONE)

function(require problem)
  execute_process(COMMAND sh -c "${ARGN}" WORKING_DIRECTORY ${CMAKE_SOURCE_DIR} RESULT_VARIABLE failed OUTPUT_QUIET)
  if(failed)
    message(FATAL_ERROR "${problem}")
  endif()
endfunction()
require("This patchelf corrupts libraries" "patchelf --version | grep +therock")
require("Another ROCm is in the environment" "test -z \"$ROCM_PATH$HIP_PATH$HIP_DEVICE_LIB_PATH\"")

set(gpus ${THEROCK_AMDGPU_FAMILIES} ${THEROCK_AMDGPU_TARGETS})
list(LENGTH gpus count)
if(count EQUAL 0 OR (count GREATER 1 AND NOT THEROCK_AMDGPU_DIST_BUNDLE_NAME))
  message(FATAL_ERROR "Give one family or target, or several and THEROCK_AMDGPU_DIST_BUNDLE_NAME")
endif()
if(NOT THEROCK_AMDGPU_FAMILIES AND NOT THEROCK_DIST_AMDGPU_TARGETS)
  message(FATAL_ERROR "A sub-project needs THEROCK_DIST_AMDGPU_TARGETS, which is not set")
endif()

get_cmake_property(enabled CACHE_VARIABLES)
list(FILTER enabled INCLUDE REGEX "^THEROCK_ENABLE_")
list(REMOVE_ITEM enabled THEROCK_ENABLE_ALL)
list(TRANSFORM enabled REPLACE THEROCK_ENABLE_ "")
file(WRITE ${CMAKE_BINARY_DIR}/built.txt "${gpus}\n${enabled}\n")
add_custom_target(dist ALL COMMAND sh ${CMAKE_SOURCE_DIR}/build_tools/dist.sh)
CMAKE
cat >build_tools/dist.sh <<'SH'
set -e
mkdir dist
cp -a ../rocm-systems dist/rocm
rm dist/rocm/.git
cp built.txt dist/rocm
libraries='amd_comgr hsa-runtime64'
! grep -qw BLAS built.txt || libraries="$libraries rocblas rocfft rocrand rocsolver rocsparse rocm-openblas MIOpen rccl"
for name in $libraries; do
    ln -s libamdhip64.so "dist/rocm/lib/lib$name.so"
done
SH
commit_all "Add the super-project"
add_submodule github.com/ROCm/rocm-systems rocm-systems
lab_git add .gitmodules
lab_git commit -q -m "Add the runtime"
lab_git tag therock-7.14
publish github.com/ROCm/TheRock

# Both frameworks pack their wheels with this.
write_packer() {
    cat >"$1/packer.py" <<'PYTHON'
from zipfile import ZipFile


def pack(folder, name, version, files):
    wheel, info = f"{name}-{version}-py3-none-any.whl", f"{name}-{version}.dist-info"
    files[f"{info}/METADATA"] = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
    files[f"{info}/WHEEL"] = "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    files[f"{info}/RECORD"] = ""
    with ZipFile(f"{folder}/{wheel}", "w") as archive:
        for path, text in files.items():
            archive.writestr(path, text)
    return wheel
PYTHON
}

start_repository
touch CMakeLists.txt
commit_all "Add the profiler"
publish github.com/pytorch/kineto

start_repository
mkdir -p tools/amd_build
write_packer tools
sh "$stand_in" tensor_code >tools/tensors.py
echo 'open("hipified", "w").close()' >tools/amd_build/build_amd.py
printf '%s\n' '[build-system]' 'requires = []' 'build-backend = "backend"' 'backend-path = ["tools"]' >pyproject.toml
cat >tools/backend.py <<'PYTHON'
from os import environ
from os.path import exists

from packer import pack


def build_wheel(wheel_directory, config_settings=None, metadata_directory=None):
    rocm, targets = environ["ROCM_PATH"], environ["PYTORCH_ROCM_ARCH"]
    assert exists("third_party/kineto/CMakeLists.txt"), "Did you run 'git submodule update --init --recursive'?"
    assert exists("hipified"), "Run tools/amd_build/build_amd.py first"
    assert exists(f"{rocm}/lib/librocblas.so"), "Could not find a package configuration file provided by rocblas"
    assert f"-I{rocm}/lib/rocm_sysdeps/include" in environ["CXXFLAGS"], "libdrm/drm.h: No such file or directory"
    assert "," not in targets and int(environ["MAX_JOBS"])
    hip = "7.14.60850" if environ["USE_ROCM"] == "1" else None
    return pack(wheel_directory, "torch", "2.12.0+gitlab", {
        "torch/__init__.py": open("tools/tensors.py").read() + "from . import cuda, version\n__version__ = '2.12.0+gitlab'",
        "torch/version.py": f"hip = {hip!r}",
        "torch/cuda.py": f"def is_available(): return open('/dev/kfd')\ndef get_arch_list(): return {targets.split(';')}",
    })
PYTHON
commit_all "Add the build"
add_submodule github.com/pytorch/kineto third_party/kineto
lab_git add .gitmodules
lab_git commit -q -m "Add the profiler"
lab_git branch release/2.12
publish github.com/ROCm/pytorch

# PyPI's JAX computes on a GPU only with both parts of the plugin, in its own version.
for version in 0.10.0 0.10.2; do
    start_folder
    mkdir jaxlib
    cat >jaxlib/plugin_support.py <<'PYTHON'
from importlib import import_module


def import_from_plugin(platform, name):
    return import_module(f"jax_{platform}7_plugin.{name}")
PYTHON
    publish_wheel pypi.org/simple jaxlib $version
    start_folder
    mkdir jax
    cat >jax/numpy.py <<'PYTHON'
from importlib.metadata import version
from types import SimpleNamespace


def ones(count):
    open("/dev/kfd").close()
    assert {version(f"jax_rocm7_{part}").split("+")[0] for part in ("plugin", "pjrt")} == {version("jax")}
    return SimpleNamespace(sum=lambda: count)
PYTHON
    publish_wheel pypi.org/simple jax $version "Requires-Dist: jaxlib==$version"
done

# pip prefers the plugin for the later ROCm, unless it is given the whole version.
for rocm in 7.14.0 7.14.1; do
    publish_module repo.amd.com/rocm/whl-multi-arch jax_rocm7_pjrt 0.10.0+rocm$rocm
    start_folder
    mkdir jax_rocm7_plugin
    touch jax_rocm7_plugin/_solver.py
    publish_wheel repo.amd.com/rocm/whl-multi-arch jax_rocm7_plugin 0.10.0+rocm$rocm
done

start_repository
mkdir build jax
write_packer build
echo '_version = "0.10.2"' >jax/version.py
cat >build/build.py <<'PYTHON'
import argparse
import os
import sys

from packer import pack

parser = argparse.ArgumentParser()
parser.add_argument("--bazel_options", action="append")
for option in "--wheels", "--output_path":
    parser.add_argument(option, required=True)
arguments = parser.parse_known_args()[0]
settings = dict(option.split("=")[1:] for option in arguments.bazel_options if option.startswith("--repo_env="))
assert os.path.exists(settings["ROCM_PATH"] + "/lib/librocblas.so"), "Cannot find rocblas"
assert ";" not in settings["TF_ROCM_AMDGPU_TARGETS"]
version = "0.10.2" if settings.get("ML_WHEEL_TYPE") == "release" else "0.10.2.dev0+selfbuilt"
for wheel in arguments.wheels.split(","):
    name = wheel.replace("-rocm-", "_rocm%s_" % os.environ["ROCM_VERSION"].split(".")[0])
    pack(arguments.output_path, name, version, {f"{name}/_solver.py": f"targets = {settings['TF_ROCM_AMDGPU_TARGETS']!r}"})
PYTHON
commit_all "Add the build"
lab_git branch rocm-jaxlib-v0.10.2
publish github.com/ROCm/jax
