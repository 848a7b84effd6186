format: 1
name: vllm-serving
description: >-
  vLLM's own image, with nothing to compile. Launch it and run "vllm serve Qwen/Qwen3-0.6B --host 127.0.0.1". Port 8000 is forwarded to this computer, and models are kept in your home volume.
base: vllm/vllm-openai-rocm:v0.34.0-rocm100
# The image is made for root. aiter compiles the kernels that it lacks into its own folder.
run:
  - |-
    site=$(python3 -c 'import importlib.metadata as m; print(m.distribution("amd-aiter").locate_file(""))')
    mkdir -p "$site/aiter/jit/build" "$site/aiter_meta/3rdparty"
    find "$site/aiter/jit" -type d -exec chmod a+rwx {} +
    chmod a+rwx "$site/aiter_meta/3rdparty"
check:
  - name: vLLM's compiled modules load
    run: python3 -c 'import torch, vllm._C, vllm._rocm_C'
  - name: vLLM runs a kernel
    run: |
      python3 -c 'if 1:
        import torch, vllm._custom_ops
        x, out = (torch.ones(8, width, dtype=torch.float16, device="cuda") for width in (256, 128))
        torch.ops._C.silu_and_mul(out, x)
        assert abs(out.sum().item() / 1024 - 0.731) < 0.01'
    gpu: true
  - {name: vLLM's server reads its options, run: vllm serve --help, gpu: true}
launch: {ports: [8000]}
