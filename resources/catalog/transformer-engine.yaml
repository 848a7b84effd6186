format: 1
name: transformer-engine
extends: python-git
group: Training
description: TransformerEngine for PyTorch, with FP8 layers and fused attention from Composable Kernel.
docs: https://github.com/AMD-AGI/Primus/blob/main/.github/workflows/docker-release/Dockerfile.primus-v26.8
verified: stand-in
verifiedNote: The stand-in has its own aiter and the lines that the edits change. The edits follow Primus's images, and the source was read at other commits than the pin.
readAgainst:
  - repository: https://github.com/AMD-AGI/Primus
    commit: 2d59b2d9d1c9ff813fff06f017aa04d24690c527
    files: [.github/workflows/docker-release/Dockerfile.primus-v26.8]
  - repository: https://github.com/AMD-AGI/Primus
    commit: ecaf19cc44529048a9c0cd3d68f06f8c9a382e1e
    files: [.github/workflows/docker-release/Dockerfile.primus-v26.10]
  - repository: https://github.com/ROCm/TransformerEngine
    commit: 030b79214fa6655f7840669aabef3ae22ad4a587
    files: [setup.py]
  - repository: https://github.com/ROCm/TransformerEngine
    commit: 07f3c6a5fb0586e9cf0f267ff40a19e3601bdcd6
    files: [build_tools/build_ext.py]
  - repository: https://github.com/ROCm/TransformerEngine
    commit: 0350695446f02236d7916ef10e4933916c0aabed
    files: [transformer_engine/common/ck_fused_attn/CMakeLists.txt]
  - repository: https://github.com/ROCm/QoLA
    commit: 632db617d4e8bad92955bf36c035b35e687ca8d7
    files: [qola/cpp_itfs/qola_exports.lds]

source: https://github.com/ROCm/TransformerEngine.git
versions: [130099ce48dc806398611de9960f8e0c486ad5f1, dev]
needs:
  hip: its kernels are compiled with hipcc
  pytorch: it is a PyTorch extension
  triton: its casts and norms are written in it
requires: {math: "PyTorch's headers include those of hipBLAS and hipSPARSE"}
targets: [gfx942, gfx950]
options:
  attentionKernel:
    type: flag
    default: false
    help: On gfx950, replaces one backward attention kernel with the tuned one that Primus's image has

buildPackages:
  - {unless: command -v ninja, install: [ninja-build]}
  - {unless: command -v cmake, install: [cmake]}
  - {unless: command -v patchelf, install: [patchelf]}
setUp:
  - python3 -m pip install setuptools wheel packaging 'pybind11[global]' psutil numpy pandas 'tomli; python_version < "3.11"'
buildEnv:
  NVTE_FRAMEWORK: pytorch
  NVTE_USE_ROCM: "1"
  NVTE_USE_HIPBLASLT: "1"
  NVTE_ROCM_ARCH: "{{targets.semicolons}}"
  NVTE_CK_JIT: "1"
  NVTE_SKIP_SUBMODULE_CHECKS_DURING_BUILD: "1"
  CK_TILE_FLOAT_TO_BFLOAT16_DEFAULT: "2"
  CXXFLAGS: -Wno-error=unused-value
  HIPFLAGS: -Wno-error -Wno-unused-value
  # Without a GPU, aiter can't count the compute units. In the image, this would override the GPU's own count.
  CU_NUM: "304"
gigabytesPerJob: 4
build:
  # LLVM 24's linker refuses a quoted pattern that matches no symbol.
  - exports=3rdparty/QoLA/qola/cpp_itfs/qola_exports.lds
  - if grep -q -s '"typeinfo' $exports; then rockyard-tool edit '/"typeinfo (name )?for qola::/d' $exports; fi
  # This header becomes one of ROCm SMI's, which newer wheels lack. Nothing in it is used on ROCm.
  - buffers=transformer_engine/common/comm_gemm_overlap/userbuffers/userbuffers-host.cpp
  - >-
    if [ ! -e "$(rockyard-tool rocm-path)/include/rocm_smi" ] && grep -q -s cuda_nvml $buffers; then
    rockyard-tool edit '/include.*cuda_nvml\.h/d' $buffers; fi
  # It has an aiter of its own, with patches, which has nothing to do with the Python package.
  - >-
    if [ -d 3rdparty/QoLA ]; then PYTHONPATH=/src/3rdparty/QoLA python3 -m qola.cli checkout
    --aiter-root /opt/te-aiter --manifest transformer_engine/common/ck_fused_attn/qola_manifest.toml; fi
  - |-
    for kernel in /opt/bwd-attn-asm/*.co; do
      [ -f "$kernel" ] || continue
      slot=/opt/te-aiter/hsa/gfx950/fmha_v3_bwd/${kernel##*/}
      [ -f "$slot" ] || { echo "ERROR: This TransformerEngine has no $slot to replace. Turn off its option attentionKernel." >&2; exit 1; }
      cp "$kernel" "$slot" || exit
    done
  # Its pyproject.toml would also bring JAX and Flax.
  - python3 -m pip wheel --verbose --no-build-isolation --no-deps --wheel-dir "$WHEELS" .
  # Attention kernels are compiled on first use, so their source stays, as in Primus's image.
  - mkdir -p /out/opt
  - if [ -d /opt/te-aiter ]; then tar -C /opt --exclude=.git -c te-aiter | tar -C /out/opt -x; fi

uninstall:
  - python3 -m pip uninstall --yes transformer_engine transformer_engine_torch transformer_engine_rocm transformer_engine_rocm7
    transformer_engine_rocm10 transformer_engine_rocm_torch
# A backend that was left out of the build must also be off at run time.
env:
  NVTE_FUSED_ATTN_CK: "1"
  NVTE_FUSED_ATTN_AOTRITON: "0"
  NVTE_AITER_SOURCE_DIR: /opt/te-aiter

distribution: transformer_engine
check:
  - name: TransformerEngine's library loads
    run: |
      python3 -c '
      import ctypes, importlib.metadata, torch
      library = next(f for f in importlib.metadata.files("transformer_engine") if f.name == "libtransformer_engine.so")
      ctypes.CDLL(str(library.locate()))'
  - name: A TransformerEngine layer runs
    gpu: true
    run: |
      python3 -c '
      import torch, transformer_engine.pytorch as te
      assert te.LayerNormLinear(128, 128)(torch.randn(128, 128, device="cuda")).isfinite().all()'

variants:
  - when: {option.attentionKernel: "true", targets: '(.* )?gfx950( .*)?'}
    needs: {bwd-attn-asm: it has the tuned attention kernel}
  - when: {version: .*130099ce48dc806398611de9960f8e0c486ad5f1}
    prepare:
      - cd transformer_engine/common/gemm/kittens
      # An ignored result is an error in the first kernel, and Primus's image goes without the second.
      - >-
        if grep -q hipFuncSetAttribute cdna3/blockwise_fp8_gemm.cpp; then
        rockyard-tool edit 's/hipFuncSetAttribute\(/(void)&/g' cdna3/blockwise_fp8_gemm.cpp; fi
      - >-
        rockyard-tool edit
        '1!d; s|.*|#include "../kittens_common.h"\nBlockwiseGemmBackend* BlockwiseGemmBackend::get_cdna4() { return nullptr; }|'
        cdna4/blockwise_fp8_gemm.cpp
