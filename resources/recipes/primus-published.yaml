format: 1
name: primus-published
description: AMD's published Primus v26.8 image, a 14 GB download with nothing to compile. The quick way to Primus.
base: rocm/primus:v26.8
env:
  # The image's 304 is an MI300X's. With 0, aiter asks the GPU.
  CU_NUM: "0"
  # The image's 0 is for gfx950 only: on gfx942 it gives infinite gradients.
  NVTE_CK_IS_V3_ATOMIC_FP32: "1"
# Most of these packages need a GPU to import.
check:
  - name: The training libraries are installed
    run: |
      for name in transformer_engine flash_attn amd-aiter primus-turbo primus-mllog; do
        rockyard-tool version "$name" || exit
      done
  - name: Primus is in /workspace/Primus
    run: test -d /workspace/Primus/primus
  - name: Open MPI can send through UCX
    run: "ompi_info | grep 'MCA pml: ucx'"
  - name: PyTorch is built for ROCm
    run: python3 -c 'import torch; assert torch.version.hip'
launch: {debug: true, rdma: true}
