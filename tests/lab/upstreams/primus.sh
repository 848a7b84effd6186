# shellcheck shell=bash
# The parts of the Primus training stack. Each setup.py stops on what would stop, or quietly spoil, the real build.

# put FILE LINE...
put() {
    [[ $1 != */* ]] || mkdir -p "${1%/*}"
    printf '%s\n' "${@:2}" >"$1"
}

# release REPOSITORY REF: a pinned commit becomes a tag, and any other name a branch.
release() {
    commit_all "Add the source"
    if [[ $2 =~ ^[0-9a-f]{40}$ ]]; then lab_git tag "pin-$2"; else lab_git checkout -q -B "$2"; fi
    publish "github.com/$1"
}

# start_package DISTRIBUTION VERSION MODULE [REQUIREMENT]...: setup.py's conditions are on standard input. The module
# keeps the `targets` that it was built for, and imports its first requirement.
start_package() {
    start_repository
    cat >setup.py <<PYTHON
import re
import shutil
import subprocess
import sys
from os import environ as env
from pathlib import Path

import torch
from setuptools import setup

assert torch.version.hip and shutil.which("hipcc") and shutil.which("ninja")
targets, version = [], "$2"


def has(path, text=""):
    return text in Path(path).read_text()


def split(text, separator):
    assert re.fullmatch(f"gfx[0-9a-f]+({separator}gfx[0-9a-f]+)*", text), f"invalid target ID '{text}'"
    return text.split(separator)


$(cat)
Path("$3/built.py").write_text(f"TARGETS = {targets}\n")
setup(name="$1", version=version, packages=["$3"], package_data={"": ["*.co"]}, install_requires="${*:4}".split())
PYTHON
    put "$3/__init__.py" 'open("/dev/kfd").close()' 'from .built import TARGETS'
    local first=${4:-torch}
    echo "import ${first%%[=<>]*}" >>"$3/__init__.py"
}

for name in accelerate==1.9.0 cmake==3.31.6 datasets==3.6.0 diffusers==0.33.1 diffusers==0.38.0 einops==0.8.2 \
    huggingface-hub==1.5.0 huggingface-hub==2.0.0 iopath==0.1.10 mlperf-logging==4.1.0 numpy==2.3.0 packaging==25.0 \
    pandas==2.3.3 peft==0.18.0 psutil==7.0.0 pybind11==3.0.1 pyre-extensions==0.0.32 scipy==1.16.0 sentencepiece==0.2.1 \
    tensorboard==2.20.0 tensordict==0.10.0 tiktoken==0.12.0 torchao==0.15.0 torchmetrics==1.0.3 tqdm==4.67.3 \
    transformers==5.10.0 trl==0.21.0; do
    publish_module pypi.org/simple "${name%==*}" "${name#*==}"
done &
index_job=$!
start_folder
put torchrec.py 'import fbgemm_gpu, iopath, pyre_extensions, tensordict, torchmetrics'
publish_wheel pypi.org/simple torchrec 1.4.0 'Requires-Dist: fbgemm-gpu'

# Any submodule that is only headers.
start_repository
put include/header.h '#pragma once'
release NVIDIA/cutlass main
headers=github.com/NVIDIA/cutlass

start_repository
put kernels/bwd_d64_v3_causal_opt_16x32.s '.globl _ZN5aiter43fmha_bwd_hd64_bf16_causal_a16_rtz_recompileE'
release mawad-amd/bwd-attn-asm 9b9fb6444f3fee388617f62432c3faea74079377

start_repository
put qola/cpp_itfs/qola_exports.lds 'qola::*;' '"typeinfo for qola::*";' '"typeinfo name for qola::*";'
cat >qola/cli.py <<'PYTHON'
import subprocess
import sys
from pathlib import Path

assert sys.argv[1] == "checkout"
options = dict(zip(sys.argv[2::2], sys.argv[3::2]))
assert "aiter_commit" in Path(options["--manifest"]).read_text()
subprocess.check_call(["git", "clone", "https://github.com/ROCm/aiter.git", options["--aiter-root"]])
kernels = Path(options["--aiter-root"], "hsa/gfx950/fmha_v3_bwd")
kernels.mkdir(parents=True)
(kernels / "bwd_hd64_bf16_causal_a16_rtne.co").write_text("aiter's own\n")
PYTHON
release ROCm/QoLA main

start_package transformer_engine 2.17.1 transformer_engine <<'PYTHON'
import psutil, pybind11

assert shutil.which("cmake") and shutil.which("patchelf")
assert (env["NVTE_FRAMEWORK"], env["NVTE_USE_ROCM"], env["NVTE_FUSED_ATTN_AOTRITON"]) == ("pytorch", "1", "0")
assert int(env.get("CU_NUM", 0)), "Get GPU Compute Unit from rocminfo failed"
targets = split(env["NVTE_ROCM_ARCH"], ";")
assert not has("3rdparty/QoLA/qola/cpp_itfs/qola_exports.lds", "typeinfo"), "version script assignment failed"
common = Path("transformer_engine/common")
assert not has(common / "comm_gemm_overlap/userbuffers/userbuffers-host.cpp", "nvml"), "rocm_smi.h not found"
assert has(common / "gemm/kittens/cdna3/blockwise_fp8_gemm.cpp", "(void)hipFuncSetAttribute(kernel)")
assert has(common / "gemm/kittens/cdna4/blockwise_fp8_gemm.cpp", "get_cdna4() { return nullptr; }")
shutil.copy(env["NVTE_AITER_SOURCE_DIR"] + "/hsa/gfx950/fmha_v3_bwd/bwd_hd64_bf16_causal_a16_rtne.co", "transformer_engine/bwd.co")
PYTHON
put pyproject.toml '[build-system]' 'requires = ["setuptools", "wheel", "jax", "flax"]'
put transformer_engine/pytorch.py 'import os' \
    'assert os.environ["NVTE_FUSED_ATTN_AOTRITON"] == "0", "the backend is not compiled"' \
    'assert os.path.isdir(os.environ["NVTE_AITER_SOURCE_DIR"])'
put transformer_engine/common/ck_fused_attn/qola_manifest.toml 'aiter_commit = "main"'
put transformer_engine/common/comm_gemm_overlap/userbuffers/userbuffers-host.cpp '#include "common/util/cuda_nvml.h"'
put transformer_engine/common/gemm/kittens/cdna3/blockwise_fp8_gemm.cpp 'hipFuncSetAttribute(kernel);'
put transformer_engine/common/gemm/kittens/cdna4/blockwise_fp8_gemm.cpp '#error'
add_submodule github.com/ROCm/QoLA 3rdparty/QoLA
release ROCm/TransformerEngine 130099ce48dc806398611de9960f8e0c486ad5f1

start_package flash_attn 2.8.4 flash_attn einops <<'PYTHON'
import packaging, psutil

assert env.get("FLASH_ATTENTION_FORCE_BUILD") == "TRUE", "Guessing wheel URL"
assert has("csrc/composable_kernel/include/header.h")
targets = split(env["GPU_ARCHS"], ";")
PYTHON
add_submodule $headers csrc/composable_kernel
release ROCm/flash-attention 5301a359f59ef8fa10f211618d9f7a69716a8898

start_package torchao 0.14.0+gite9c7bea torchao <<'PYTHON'
assert has("torchao/float8/config.py", "pad_inner_dim: bool = True")
assert not has("torchao/csrc/rocm/swizzle/swizzle.cpp", "HIPBLASLT_VEC_EXT")
targets = split(env["PYTORCH_ROCM_ARCH"], ";")
PYTHON
put torchao/float8/config.py 'pad_inner_dim: bool = False'
put torchao/csrc/rocm/swizzle/swizzle.cpp '#if defined(HIPBLASLT_VEC_EXT)' '#endif'
release pytorch/ao e9c7bead90b840b280f97374308255957108ce47

start_package torchtune 0.7.0 torchtune huggingface_hub datasets <<'PYTHON'
assert has("torchtune/modules/moe/utils.py", "use_grouped_mm = False")
PYTHON
printf '%s\n' 'import torchao' 'assert huggingface_hub.__version__ < "2"' >>torchtune/__init__.py
put torchtune/modules/moe/utils.py 'use_grouped_mm = True'
release pytorch/torchtune b4c98ac2a37f0397d64c22579aed415ce7264db6

needs_cxx20='assert "-std=c++17".endswith("20"), "C++20 or later compatible compiler is required to use PyTorch"'

start_package grouped_gemm 1.1.4 grouped_gemm numpy <<PYTHON
$needs_cxx20
assert env.get("TORCH_CUDA_ARCH_LIST"), "No HIP GPUs are available"
assert has("third_party/cutlass/include/header.h")
targets = split(env["PYTORCH_ROCM_ARCH"], ";")
PYTHON
add_submodule $headers third_party/cutlass
release caaatch22/grouped_gemm rocm

start_package causal_conv1d 1.5.0.post8 causal_conv1d packaging <<PYTHON
import packaging

$needs_cxx20
assert env.get("CAUSAL_CONV1D_FORCE_BUILD") == "TRUE", "Guessing wheel URL"
targets = split(env["HIP_ARCHITECTURES"], ",")
PYTHON
release Dao-AILab/causal-conv1d e940ead2fd962c56854455017541384909ca669f

# The lab's PyPI has neither TileLang nor QuACK.
start_package mamba_ssm 2.3.1 mamba_ssm einops transformers tilelang quack-kernels <<PYTHON
import packaging

$needs_cxx20
assert env.get("MAMBA_FORCE_BUILD") == "TRUE", "Guessing wheel URL"
sources = [
    "csrc/selective_scan/selective_scan_bwd_fp32_real.cu",
    "csrc/selective_scan/selective_scan_bwd_bf16_complex.cu",
]
assert len(sources) == 1, "LLVM ERROR: Cannot select: f32 = Constant<-1>"
subprocess.check_call("hipcc -fsyntax-only csrc/selective_scan/selective_scan.cpp".split())
targets = split(env["HIP_ARCHITECTURES"], ",")
PYTHON
put pyproject.toml '[build-system]' 'requires = ["setuptools>=61.0.0", "wheel", "torch", "packaging"]'
put csrc/selective_scan/uninitialized_copy.cuh 'namespace std { struct tag; }' 'namespace cuda { namespace std {} }' \
    'namespace cuda {' '    namespace std = ::std;' '}' '::cuda::std::tag* tag;'
put csrc/selective_scan/selective_scan.cpp '#include "uninitialized_copy.cuh"' 'void dispatch(bool real) { if (real) {' \
    '} else if (WTYPE == at::ScalarType::ComplexFloat) {' 'using weight_t = c10::complex<float>;' 'launch();' '} }'
release AndreasKaratzas/mamba enable-primus-hybrid-models

start_package primus-turbo "" primus_turbo scipy flydsl==0.2.4 triton==3.7.0 <<'PYTHON'
assert env["PRIMUS_TURBO_FRAMEWORK"] == "PYTORCH"
assert not Path(env.get("ROCSHMEM_HOME", "/opt/rocm")).exists(), "unable to find library -l:librocshmem.a"
assert has("3rdparty/composable_kernel/include/header.h")
assert not has("primus_turbo/triton/attention/attention_kernel.py", '"BLOCK_DMODEL"')
targets = split(env["GPU_ARCHS"], ";")
assert targets == split(env["HCC_AMDGPU_TARGET"], ",")
version = subprocess.check_output("git describe --tags --abbrev=0 --match v*".split(), text=True).strip()[1:]
PYTHON
put primus_turbo/pytorch.py 'import flydsl, triton' 'assert flydsl.__version__ == "0.2.4" and "rocm" in triton.__version__'
put primus_turbo/triton/attention/attention_kernel.py '        "BLOCK_DMODEL",' '        "BLOCK_DMODEL_QK",'
put requirements.txt triton==3.7.0
add_submodule $headers 3rdparty/composable_kernel
commit_all "Release 0.5.0"
lab_git tag v0.5.0
release AMD-AGI/Primus-Turbo 9c645c5fe1c9179a4a26373466d8637801185d87

start_package fbgemm_gpu_nightly-rocm 2026.6.17 fbgemm_gpu numpy <<'PYTHON'
import cmake, ctypes

options = dict(word.split("=", 1) for word in sys.argv if "=" in word)
sys.argv = [word for word in sys.argv if "=" not in word]
assert (options["--build-variant"], options["--build-target"]) == ("rocm", "default")
assert has(options["-DHIP_ROOT_DIR"] + "/include/hip/hip_runtime.h") and has("../external/asmjit/include/header.h")
assert re.fullmatch(r"\d\.\d+", env["BUILD_ROCM_VERSION"])
ctypes.CDLL("libtbb.so")
assert has("../cmake/modules/CppLibrary.cmake", "-Wno-error=unused-value)")
assert has("../cmake/modules/RocmSetup.cmake", "-Wno-unused-value)")
assert has("src/sparse_ops/sparse_async_batched_cumsum.cu", "__syncthreads();")
targets = split(options["-DAMDGPU_TARGETS"], ";")
PYTHON
mkdir package
mv fbgemm_gpu setup.py package
mv package fbgemm_gpu
echo '__import__("ctypes").CDLL("libtbb.so.12")' >>fbgemm_gpu/fbgemm_gpu/__init__.py
put fbgemm_gpu/requirements.txt cmake numpy
put fbgemm_gpu/src/sparse_ops/sparse_async_batched_cumsum.cu 'cub::CTA_SYNC();'
put cmake/modules/CppLibrary.cmake 'set(flags -Werror -Wno-error=attributes)'
put cmake/modules/RocmSetup.cmake 'list(APPEND HIP_CXX_FLAGS -Wno-unused-result)'
add_submodule $headers external/asmjit
release pytorch/FBGEMM 80bd3c077dc41b55cd16ed4dcad15cf7c1c1d76a

start_repository
put pyproject.toml '[build-system]' 'requires = ["setuptools>=61.0"]' 'build-backend = "setuptools.build_meta"' \
    '[project]' 'name = "primus-mllog"' 'version = "0.1.0"' 'dependencies = ["mlperf-logging", "numpy"]'
put primus_mllog/__init__.py 'import mlperf_logging'
release AMD-AGI/mlperf-common 56d8ca70f60f866312add84adfea66f5447a4c86

start_repository
put setup.py 'from setuptools import setup' 'setup(name="mlperf-logging", version="6.0.0rc5", py_modules=["mlperf_logging"])'
put mlperf_logging.py ''
release mlcommons/logging 6.0.0-rc5

start_repository
put megatron/core/datasets/Makefile 'helpers_cpp.so: ; python3 -c "import pybind11" && c++ -shared -x c++ /dev/null -o $@'
release NVIDIA/Megatron-LM main

start_repository
put primus/__init__.py ''
put requirements.txt torchao 'datasets>=3.6.0' git+https://github.com/mlcommons/logging.git@6.0.0-rc5
add_submodule github.com/NVIDIA/Megatron-LM third_party/Megatron-LM
release AMD-AGI/Primus f487a934fbc21def28077d5e919dad0b68ecaf9d

start_repository
put launch_training_single_node.sh '#!/bin/sh -e' 'mkdir training_logs' 'python3 -c "import torchrec"' 'echo trained'
release AMD-AGI/DLRMBenchmark main

start_repository
put requirements.txt diffusers==0.33.1 huggingface-hub
put launcher.py 'import accelerate, diffusers, huggingface_hub, torch, transformers' 'assert huggingface_hub.__version__ < "2"'
release ROCm/AMDiffusionBenchmark 26.4_RC_Patch_torchcodec

# AINIC's repository has no signature. A .deb is an ar archive.
start_folder
put control 'Package: libionic-dev' 'Version: 54.0-187' 'Architecture: amd64' 'Maintainer: Lab' 'Depends: libibverbs-dev' \
    'Description: A stand-in'
put usr/include/ionic_dv.h ''
put debian-binary 2.0
tar -cf control.tar ./control
tar -cf data.tar ./usr
repository=$WEB_ROOT/repo.radeon.com/amdainic/pensando/ubuntu/1.117.5-a-77
mkdir -p "$repository"
{
    echo '!<arch>'
    for member in debian-binary control.tar data.tar; do
        printf '%-16s%-12s%-6s%-6s%-8s%-10s\140\n' $member 0 0 0 100644 "$(stat -c %s $member)"
        cat $member
    done
} >"$repository/libionic-dev.deb"
put "$repository/dists/noble/main/binary-amd64/Packages" "$(cat control)" 'Filename: libionic-dev.deb' \
    "Size: $(stat -c %s "$repository/libionic-dev.deb")" "SHA256: $(sha256sum <"$repository/libionic-dev.deb" | cut -c-64)"

# configure_script FILE: standard input looks at the arguments, and adds to the folder `made` what gets installed.
configure_script() {
    cat >"$1" <<SH
#!/bin/sh -e
for word; do
    case \$word in
    --prefix=*) prefix=\${word#*=} ;;
    --with-rocm=*) rocm=\${word#*=} ;;
    --with-ucx=*) ucx=\${word#*=} ;;
    esac
done
mkdir -p made/bin
$(cat)
chmod +x made/bin/*
printf '%s\n' 'all:' "install: ; mkdir -p \\\$(DESTDIR)\$prefix && cp -r made/* \\\$(DESTDIR)\$prefix" >Makefile
SH
    chmod +x "$1"
}

# As the real ones, UCX and Open MPI leave out what they don't find.
start_repository
configure_script configure.in <<'SH'
test -f /usr/include/numa.h
mkdir -p made/lib/ucx made/include/ucp/api
touch made/include/ucp/api/ucp.h
echo 'echo "# Library version: 1.18.0"' >made/bin/ucx_info
if [ -f "$rocm/include/hip/hip_runtime.h" ]; then cc -shared -x c /dev/null -o made/lib/ucx/libuct_rocm.so; fi
SH
put autogen.sh 'cp configure.in configure'
commit_all "Release 1.18.0"
lab_git tag v1.18.0
release openucx/ucx master

for version in 4.1.6 5.0.8; do
    start_folder
    mkdir "openmpi-$version"
    configure_script "openmpi-$version/configure" <<SH
case $version,\$rocm in 4*,?*) echo "configure: unrecognized options: --with-rocm" >&2 && exit 1 ;; esac
echo 'echo "                Open MPI: $version"' >made/bin/ompi_info
if [ -f "\$ucx/include/ucp/api/ucp.h" ]; then echo 'echo "MCA pml: ucx"' >>made/bin/ompi_info; fi
if [ -f "\$rocm/include/hip/hip_runtime.h" ]; then echo 'echo "MCA accelerator: rocm"' >>made/bin/ompi_info; fi
SH
    mkdir -p "$WEB_ROOT/download.open-mpi.org/release/open-mpi/v${version%.*}"
    tar -czf "$WEB_ROOT/download.open-mpi.org/release/open-mpi/v${version%.*}/openmpi-$version.tar.gz" "openmpi-$version"
done
wait "$index_job"
