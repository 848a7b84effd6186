format: 1
name: bwd-attn-asm
group: Training
description: A tuned backward attention kernel for gfx950, for TransformerEngine's option attentionKernel.
docs: https://github.com/AMD-AGI/Primus/blob/main/.github/workflows/docker-release/Dockerfile.primus-v26.8
verified: stand-in
verifiedNote: The stand-in shows that the renamed kernel reaches TransformerEngine. The real kernel was neither read nor assembled.
readAgainst:
  - repository: https://github.com/AMD-AGI/Primus
    commit: 2d59b2d9d1c9ff813fff06f017aa04d24690c527
    files: [.github/workflows/docker-release/Dockerfile.primus-v26.8]
  - repository: https://github.com/mawad-amd/bwd-attn-asm
    commit: 1b04a3776f998e1c1596f59fe4364490caac7105
    files: [README.md]

source: https://github.com/mawad-amd/bwd-attn-asm.git
versions: [9b9fb6444f3fee388617f62432c3faea74079377]
needs:
  hip: it is assembled with ROCm's compiler
buildOnly: true

build:
  # aiter loads a kernel by its symbol, so this one takes the symbol of the kernel that it replaces.
  - cp kernels/bwd_d64_v3_causal_opt_16x32.s /tmp/kernel.s
  - rockyard-tool edit 's/aiter43(fmha_bwd_hd64_bf16_causal_a16)_rtz_/aiter44\1_rtne_/g' /tmp/kernel.s
  - mkdir -p /out/opt/bwd-attn-asm
  - amdclang -target amdgcn-amd-amdhsa -mcpu=gfx950 -x assembler /tmp/kernel.s
    -o /out/opt/bwd-attn-asm/bwd_hd64_bf16_causal_a16_rtne.co
