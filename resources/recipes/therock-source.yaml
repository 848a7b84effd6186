format: 1
name: therock-source
description: ROCm built from source with TheRock, which takes hours and 200 GB of disk. Add pytorch or jax to build them on top.
quickWay: therock-wheels
base: ubuntu:24.04
rocm:
  from: therock
  version: "7.14"
  options:
    components: [SOLVER, FFT, MIOPEN, RCCL]
components:
  hip:
