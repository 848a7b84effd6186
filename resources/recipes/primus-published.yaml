format: 1
name: primus-published
description: AMD's published Primus v26.8 image, a 14 GB download with nothing to compile. The fastest way to get Primus.
base: rocm/primus:v26.8
env:
  # The image's 304 is an MI300X's. With 0, aiter asks the GPU.
  CU_NUM: "0"
  # The image's 0 is for gfx950 only: on gfx942 it gives infinite gradients.
  NVTE_CK_IS_V3_ATOMIC_FP32: "1"
check:
  - name: PyTorch is built for ROCm, and FlashAttention's compiled module loads
    run: python3 -c 'import torch, flash_attn_2_cuda; assert torch.version.hip'
  - name: Primus's command line starts
    run: python3 /workspace/Primus/primus/cli/main.py train --help
  - name: Open MPI can send through UCX
    run: "ompi_info | grep 'MCA pml: ucx'"
  - name: A TransformerEngine layer runs
    gpu: true
    run: |
      python3 -c '
      import torch, transformer_engine.pytorch as te
      assert te.LayerNormLinear(128, 128)(torch.randn(128, 128, device="cuda")).isfinite().all()'
launch: {debug: true, rdma: true}
