format: 1
name: transformer-engine
extends: python-git
group: Training
description: TransformerEngine for PyTorch, with FP8 layers and fused attention from Composable Kernel.
docs: https://github.com/AMD-AGI/Primus/blob/main/.github/workflows/docker-release/Dockerfile.primus-v26.8
verified: stand-in
verifiedNote: The stand-in needs the submodule, its own aiter, the source edits and the build settings. The edits follow Primus's image and were not compared with the source at the pin.

source: https://github.com/ROCm/TransformerEngine.git
versions: [130099ce48dc806398611de9960f8e0c486ad5f1, dev]
needs:
  hip: its kernels are compiled with hipcc
  pytorch: it is a PyTorch extension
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
  # It has an aiter of its own, with patches, which has nothing to do with the Python package.
  - >-
    if [ -d 3rdparty/QoLA ]; then PYTHONPATH=/src/3rdparty/QoLA python3 -m qola.cli checkout
    --aiter-root /opt/te-aiter --manifest transformer_engine/common/ck_fused_attn/qola_manifest.toml; fi
  - if [ -d /opt/bwd-attn-asm ]; then cp /opt/bwd-attn-asm/*.co /opt/te-aiter/hsa/gfx950/fmha_v3_bwd/; fi
  # Its pyproject.toml would also bring JAX and Flax.
  - CMAKE_BUILD_PARALLEL_LEVEL=$MAX_JOBS python3 -m pip wheel --verbose --no-build-isolation --no-deps --wheel-dir "$WHEELS" .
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
  - {name: TransformerEngine imports, run: "python3 -c 'import transformer_engine.pytorch'", gpu: true}

variants:
  - when: {option.attentionKernel: "true", targets: '(.* )?gfx950( .*)?'}
    needs: {bwd-attn-asm: it has the tuned attention kernel}
  - when: {version: .*130099ce48dc806398611de9960f8e0c486ad5f1}
    prepare:
      # LLVM 24's linker refuses a quoted pattern that matches no symbol.
      - sed -i -E '/"typeinfo (name )?for qola::/d' 3rdparty/QoLA/qola/cpp_itfs/qola_exports.lds
      - cd transformer_engine/common
      # This header becomes one of ROCm SMI's, which the wheels lack. Nothing in it is used on ROCm.
      - sed -i '/include.*cuda_nvml\.h/d' comm_gemm_overlap/userbuffers/userbuffers-host.cpp
      # An ignored result is an error in the first kernel, and Primus's image goes without the second.
      - sed -i 's/hipFuncSetAttribute(/(void)&/g' gemm/kittens/cdna3/blockwise_fp8_gemm.cpp
      - >-
        printf '%s\n' '#include "../kittens_common.h"'
        'BlockwiseGemmBackend* BlockwiseGemmBackend::get_cdna4() { return nullptr; }'
        >gemm/kittens/cdna4/blockwise_fp8_gemm.cpp
