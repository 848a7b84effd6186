format: 1
name: fbgemm
extends: python-git
group: Kernels
description: FBGEMM's GPU kernels for the embedding tables of recommendation models.
docs: https://docs.pytorch.org/FBGEMM/fbgemm_gpu/development/BuildInstructions.html
verified: stand-in
verifiedNote: The stand-in needs the submodule, TBB, the ROCm flags and the source edits. The edits and BUILD_ROCM_VERSION follow Primus's image and were not compared with the source at the pin.

source: https://github.com/pytorch/FBGEMM.git
tagPrefix: v
versions: [80bd3c077dc41b55cd16ed4dcad15cf7c1c1d76a, main]
needs:
  hip: its kernels are compiled with hipcc
  pytorch: it is a PyTorch extension
requires: {math: "PyTorch's headers include those of hipBLAS and hipSPARSE"}
targets: [any]

packages:
  - install: [libtbb12, libnuma1]
buildPackages:
  - install: [libtbb-dev, libnuma-dev]
gigabytesPerJob: 4
build:
  - cd fbgemm_gpu
  - python3 -m pip install --requirement requirements.txt 'cmake<4' 'setuptools<81' wheel
  # It knows ROCm 10 by the number that Primus's image gives it.
  - BUILD_ROCM_VERSION=$(rockyard-tool rocm-version | sed -E 's/^[0-9]{2}\..*/7.15/' | cut -d. -f1,2)
  - export BUILD_ROCM_VERSION CMAKE_BUILD_PARALLEL_LEVEL="$MAX_JOBS"
  - flags='-DTORCH_USE_HIP_DSA -Wno-unused-value'
  - python3 setup.py bdist_wheel --build-target=default --build-variant=rocm -DHIP_ROOT_DIR="$(rockyard-tool rocm-path)"
    -DAMDGPU_TARGETS={{targets.semicolons}} -DCMAKE_C_FLAGS="$flags" -DCMAKE_CXX_FLAGS="$flags"
  - install -D -m 644 -t "$WHEELS" dist/*.whl

# Each channel and variant is a distribution of its own, and all have the same files.
uninstall:
  - python3 -m pip uninstall --yes fbgemm_gpu fbgemm_gpu_nightly fbgemm_gpu_rocm fbgemm_gpu_nightly_rocm

check:
  - name: FBGEMM is installed
    run: python3 -c 'from importlib.util import find_spec; assert find_spec("fbgemm_gpu")'
  - {name: FBGEMM imports, run: "python3 -c 'import fbgemm_gpu'", gpu: true}

variants:
  # ROCm 10's compiler warns of each ignored HIP result, and its hipCUB has no CTA_SYNC.
  - when: {version: .*80bd3c077dc41b55cd16ed4dcad15cf7c1c1d76a}
    prepare:
      - sed -i 's/\(-Wno-error=attributes\))/\1 -Wno-error=unused-value)/' cmake/modules/CppLibrary.cmake
      - sed -i 's/\(-Wno-unused-result\))/\1 -Wno-unused-value)/' cmake/modules/RocmSetup.cmake
      - sed -i 's/cub::CTA_SYNC/__syncthreads/g' fbgemm_gpu/src/sparse_ops/sparse_async_batched_cumsum.cu
