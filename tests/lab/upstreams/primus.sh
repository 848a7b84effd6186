# shellcheck shell=bash
# The parts of the Primus training stack whose entries edit, choose or filter something. Each stops on what would stop,
# or quietly spoil, the real build.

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

# start_package DISTRIBUTION VERSION MODULE [REQUIREMENT]...: setup.py's conditions are on standard input. What they
# leave in the module's folder is installed.
start_package() {
    start_repository
    cat >setup.py <<PYTHON
import shutil
import subprocess
import sys
from os import environ as env
from pathlib import Path

from setuptools import setup

version = "$2"


def has(path, text):
    return text in Path(path).read_text()


def link(path):
    subprocess.check_call(["cc", "-shared", "-x", "c", "/dev/null", "-o", path])


$(cat)
setup(name="$1", version=version, packages=["$3"], package_data={"": ["*", "*/*"]}, install_requires="${*:4}".split())
PYTHON
    put "$3/__init__.py" ''
}

for name in cmake==3.31.6 einops==0.8.2 iopath==0.1.10 matplotlib==3.10.9 mlperf-logging==4.1.0 ninja==1.11.1 \
    packaging==25.0 pandas==2.3.3 psutil==7.0.0 pybind11==3.0.1 pyre-extensions==0.0.32 scipy==1.16.0 \
    tensordict==0.10.0 torchmetrics==1.0.3 tqdm==4.67.3 transformers==5.10.0; do
    publish_module pypi.org/simple "${name%==*}" "${name#*==}"
done &
index_job=$!

start_folder
put torchrec.py 'import fbgemm_gpu, iopath, pyre_extensions, tensordict, torchmetrics'
publish_wheel pypi.org/simple torchrec 1.4.0 'Requires-Dist: fbgemm-gpu'

start_folder
put fla/__init__.py 'from .ops.cp import chunk_delta_h'
put fla/ops/cp/chunk_delta_h.py "tuning = dict(key=['HV', 'K', 'V', 'BT'])" \
    'assert tuning["key"] == ["HV", "K", "V"], "Triton 3.9 refuses a key that is no argument"'
publish_wheel pypi.org/simple fla-core 0.5.2

# Apex compiles on first use. pip would prefer the builds for another PyTorch or ROCm, and PyPI's is another project.
start_folder
put apex/op_builder/builder.py 'import ninja' "flags = ['-O3', '-std=c++17']"
put apex/csrc/megatron/dense.cu ''
cat >fused_weight_gradient_mlp_cuda.py <<'PYTHON'
from pathlib import Path

from apex.op_builder import builder

assert "-std=c++20" in builder.flags, "C++20 or later compatible compiler is required to use PyTorch"
(Path(__file__).parent / "apex/csrc/megatron/dense.hip").write_text("")
PYTHON
for version in 1.14.0+rocm10.1.0 1.15.0a0+rocm10.1.0 1.14.0+rocm10.2.0; do
    publish_wheel stable.repo.amd.com/rocm/whl-next apex $version 'Requires-Dist: tqdm'
done
publish_module pypi.org/simple apex 0.9.10

start_repository
put kernels/bwd_d64_v3_causal_opt_16x32.s '.globl _ZN5aiter43fmha_bwd_hd64_bf16_causal_a16_rtz_recompileE'
release mawad-amd/bwd-attn-asm 9b9fb6444f3fee388617f62432c3faea74079377

start_repository
put qola/cpp_itfs/qola_exports.lds 'qola::*;' '"typeinfo for qola::*";' '"typeinfo name for qola::*";'
cat >qola/cli.py <<'PYTHON'
import sys
from pathlib import Path

kernels = Path(sys.argv[sys.argv.index("--aiter-root") + 1], "hsa/gfx950/fmha_v3_bwd")
kernels.mkdir(parents=True)
(kernels / "bwd_hd64_bf16_causal_a16_rtne.co").write_text("aiter's own\n")
PYTHON
release ROCm/QoLA main

start_package transformer_engine 2.17.1 transformer_engine <<'PYTHON'
assert not has("3rdparty/QoLA/qola/cpp_itfs/qola_exports.lds", "typeinfo"), "version script assignment failed"
common = Path("transformer_engine/common")
assert not has(common / "comm_gemm_overlap/userbuffers/userbuffers-host.cpp", "nvml"), "rocm_smi.h not found"
for kernel in common.glob("gemm/kittens/*/*.cpp"):
    subprocess.check_call(["c++", "-fsyntax-only", "-Werror", kernel])
shutil.copy(env["NVTE_AITER_SOURCE_DIR"] + "/hsa/gfx950/fmha_v3_bwd/bwd_hd64_bf16_causal_a16_rtne.co", "transformer_engine/bwd.co")
link("transformer_engine/libtransformer_engine.so")
PYTHON
put pyproject.toml '[build-system]' 'requires = ["setuptools", "wheel", "jax", "flax"]'
common=transformer_engine/common
put $common/comm_gemm_overlap/userbuffers/userbuffers-host.cpp '#include "common/util/cuda_nvml.h"'
put $common/gemm/kittens/kittens_common.h 'struct BlockwiseGemmBackend { static BlockwiseGemmBackend* get_cdna4(); };' \
    '[[nodiscard]] int hipFuncSetAttribute(int);'
put $common/gemm/kittens/cdna3/blockwise_fp8_gemm.cpp '#include "../kittens_common.h"' 'void launch() { hipFuncSetAttribute(0); }'
put $common/gemm/kittens/cdna4/blockwise_fp8_gemm.cpp '// A kernel' '#error'
add_submodule github.com/ROCm/QoLA 3rdparty/QoLA
release ROCm/TransformerEngine 130099ce48dc806398611de9960f8e0c486ad5f1

# PyTorch adds the targets of PYTORCH_ROCM_ARCH only to flags that name none.
start_package grouped_gemm 1.1.4 grouped_gemm_backend <<'PYTHON'
nvcc_flags = [
    "-std=c++17",
    "--offload-arch=gfx942",
]
assert nvcc_flags[0].endswith("20"), "C++20 or later compatible compiler is required to use PyTorch"
targets = [flag.split("=")[1] for flag in nvcc_flags if "offload-arch" in flag] or env["PYTORCH_ROCM_ARCH"].split(";")
Path("grouped_gemm_backend/__init__.py").write_text(f"TARGETS = {targets}\n")
PYTHON
release caaatch22/grouped_gemm rocm

# The lab's PyPI has neither TileLang nor QuACK.
start_package mamba_ssm 2.3.1 selective_scan_cuda einops transformers tilelang quack-kernels <<'PYTHON'
sources = [
    "csrc/selective_scan/selective_scan_bwd_fp32_real.cu",
    "csrc/selective_scan/selective_scan_bwd_bf16_complex.cu",
]
assert len(sources) == 1, "LLVM ERROR: Cannot select: f32 = Constant<-1>"
subprocess.check_call("c++ -std=c++17 -fsyntax-only csrc/selective_scan/selective_scan.cpp".split())
PYTHON
put csrc/selective_scan/uninitialized_copy.cuh 'static_assert(__cplusplus >= 202002);' 'namespace std { struct tag; }' \
    'namespace cuda { namespace std {} }' 'namespace cuda {' '    namespace std = ::std;' '}' '::cuda::std::tag* tag;'
put csrc/selective_scan/selective_scan.cpp '#include "uninitialized_copy.cuh"' 'void dispatch(bool real) { if (real) {' \
    '} else if (WTYPE == at::ScalarType::ComplexFloat) {' 'using weight_t = c10::complex<float>;' 'launch();' '} }'
release AndreasKaratzas/mamba enable-primus-hybrid-models

start_package primus-turbo "" primus_turbo scipy flydsl==0.2.4 triton==3.7.0 <<'PYTHON'
assert not has("primus_turbo/triton/attention/attention_kernel.py", '"BLOCK_DMODEL"')
version = subprocess.check_output("git describe --tags --abbrev=0 --match v*".split(), text=True).strip()[1:]
link("primus_turbo/pytorch/_C.abi3.so")
PYTHON
put primus_turbo/pytorch/__init__.py 'import scipy'
put primus_turbo/common/aiter_utils.py 'AITER_GIT_TAG = "v0.1.19"'
put primus_turbo/triton/attention/attention_kernel.py '        "BLOCK_DMODEL",' '        "BLOCK_DMODEL_QK",'
commit_all "Release 0.5.0"
lab_git tag v0.5.0
release AMD-AGI/Primus-Turbo main
turbo=$(lab_git rev-parse HEAD)

start_package fbgemm_gpu_nightly-rocm 2026.6.17 fbgemm_gpu numpy <<'PYTHON'
import argparse

# scikit-build gives its -j to Ninja after CMake's own.
env["CMAKE_BUILD_PARALLEL_LEVEL"] = "96"
parser = argparse.ArgumentParser()
parser.add_argument("-j", default=env["CMAKE_BUILD_PARALLEL_LEVEL"])
assert parser.parse_known_args()[0].j == env["MAX_JOBS"], "Killed"
del sys.argv[2:]
assert env["BUILD_ROCM_VERSION"] == "7.15"
assert has("../cmake/modules/CppLibrary.cmake", "-Wno-error=attributes -Wno-error=unused-value)")
assert has("../cmake/modules/RocmSetup.cmake", "-Wno-unused-result -Wno-unused-value)")
assert has("src/sparse_ops/sparse_async_batched_cumsum.cu", "__syncthreads();")
PYTHON
put fbgemm_gpu/__init__.py 'import ctypes, torch' 'from types import SimpleNamespace' 'ctypes.CDLL("libtbb.so.12")' \
    'torch.ops = SimpleNamespace(fbgemm=SimpleNamespace(asynchronous_complete_cumsum=None))'
mkdir package
mv fbgemm_gpu setup.py package
mv package fbgemm_gpu
put fbgemm_gpu/requirements.txt cmake numpy
put fbgemm_gpu/src/sparse_ops/sparse_async_batched_cumsum.cu 'cub::CTA_SYNC();'
put cmake/modules/CppLibrary.cmake 'set(flags -Werror -Wno-error=attributes)'
put cmake/modules/RocmSetup.cmake 'list(APPEND HIP_HCC_FLAGS -Wno-unused-result)'
release pytorch/FBGEMM 80bd3c077dc41b55cd16ed4dcad15cf7c1c1d76a

start_repository
put megatron/core/datasets/Makefile 'helpers_cpp.py: ; echo "import pybind11" >$@'
release NVIDIA/Megatron-LM main

start_repository
put primus/cli/main.py 'import einops'
put requirements.txt fla-core
put .github/workflows/ci.yaml env: "  PRIMUS_TURBO_COMMIT: $turbo # A comment"
add_submodule github.com/NVIDIA/Megatron-LM third_party/Megatron-LM
release AMD-AGI/Primus f487a934fbc21def28077d5e919dad0b68ecaf9d

start_repository
put launch_training_single_node.sh '#!/bin/sh -e' 'mkdir training_logs' 'python -c "import torchrec"' \
    'python ./utils/process_training_log.py'
put utils/process_training_log.py 'import matplotlib, numpy' 'print("Results appended")'
release AMD-AGI/DLRMBenchmark main

# AINIC's repository has no signature. A .deb is an ar archive.
start_folder
put control 'Package: libionic-dev' 'Version: 54.0-187' 'Architecture: amd64' 'Maintainer: Lab' 'Depends: libibverbs-dev' \
    'Description: A stand-in'
mkdir -p usr/lib/x86_64-linux-gnu
cc -shared -x c /dev/null -o usr/lib/x86_64-linux-gnu/libionic.so.1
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
wait "$index_job"
