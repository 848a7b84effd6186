format: 1
name: therock-wheels
description: Ubuntu with ROCm and PyTorch from TheRock's wheels, for your GPUs only. Add jax for JAX.
base: ubuntu:24.04
rocm: {from: wheels, version: 10.1.0}
components:
  pytorch:
