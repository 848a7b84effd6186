format: 1
name: apex
group: Training
description: Fused optimisers and layers, such as the gradient accumulation that Primus has on by default. Installed from AMD's wheel.
docs: https://github.com/ROCm/apex
verified: stand-in
verifiedNote: The stand-in's index has builds for several releases of PyTorch and ROCm, whose op builder asks for C++17. AMD's own index was not seen.
readAgainst:
  - repository: https://github.com/AMD-AGI/Primus
    commit: 2d59b2d9d1c9ff813fff06f017aa04d24690c527
    files: [.github/workflows/docker-release/Dockerfile.primus-v26.8]
  - repository: https://github.com/AMD-AGI/Primus
    commit: 0242306e0beffeb8b1bb7f4f1306cd53ea3c91fb
    files: [primus/configs/models/megatron/language_model.yaml]
  - repository: https://github.com/ROCm/apex
    commit: 58d87ade81a102041d6856e4bfd2818117eba409
    files: [op_builder/builder.py]
  - repository: https://github.com/ROCm/apex
    commit: 10d8c2401f349131370f2ed9a25cbd9c8287c3e0
    files: [op_builder/fused_weight_gradient_mlp.py]
  - repository: https://github.com/ROCm/apex
    commit: b80891cef76089dc6c97c5ed299c7108e7443eca
    files: [compatibility/fused_weight_gradient_mlp_cuda.py]

source: "{{rocm.source}}"
versions: [""]
needs:
  hip: its kernels are compiled with hipcc on first use
  pytorch: it is a PyTorch extension
requires: {math: "PyTorch's headers include those of hipBLAS and hipSPARSE"}

install:
  - rocm=$(rockyard-tool rocm-version) version={{version}}
  - minor=$(rockyard-tool version torch | cut -d. -f2)
  - listed=$(python3 -m pip index versions --pre --index-url {{source}} apex 2>&1) || echo "$listed" >&2
  - newest() { echo "$listed" | tr ', ' '\n\n' | grep -m 1 -x -E "$1([.a-z][^+]*)?[+]rocm$rocm"; }
  # Apex 1.N is for PyTorch 2.N.
  - >-
    if [ -n "$version" ]; then apex=$(newest "$version"); else apex=$(newest "1\.$minor" || newest '[0-9]+'); fi ||
    { echo "ERROR: The index has no Apex ${version:+$version }for ROCm $rocm and this Python." >&2; false; }
  # PyPI's apex is another project, and AMD's index lacks the dependencies.
  - python3 -m pip install --no-cache-dir --no-deps --index-url {{source}} "apex==$apex"
  # The op builder imports the last two.
  - python3 -m pip install --no-cache-dir "apex==$apex" ninja setuptools
  - folder=$(python3 -c 'import importlib.metadata as m; print(m.distribution("apex").locate_file("apex"))')
  # PyTorch 2.14's headers need C++20.
  - builder=$folder/op_builder/builder.py
  - if grep -q -s 'std=c++17' "$builder"; then rockyard-tool edit 's/std=c\+\+17/std=c++20/g' "$builder"; fi
  # PyTorch writes the HIP translation of each source beside it, as the user who trains.
  - find "$folder" -type d -path '*/csrc*' -exec chmod a+rwx {} +

distribution: apex
check:
  # The op builder asks the GPU for its target.
  - name: Apex compiles and runs its fused gradient accumulation
    gpu: true
    run: |
      python3 -c '
      import torch, fused_weight_gradient_mlp_cuda as fused
      ones, gradient = torch.ones(16, 16, device="cuda"), torch.zeros(16, 16, device="cuda")
      fused.wgrad_gemm_accum_fp32(ones, ones, gradient)
      assert (gradient == 16).all()'

variants:
  - unless: {rocm.from: wheels}
    refuse:
      problem: Apex comes from the index of ROCm's wheels, and this recipe's ROCm is from elsewhere.
      advice: Take ROCm from the wheels. Or leave Apex out, and use a base that has it or turn off Primus's gradient_accumulation_fusion.
