format: 1
name: diffusion-benchmark
group: Benchmarks
description: AMD's training benchmark for Flux and other diffusion models, in /opt/AMDiffusionBenchmark.
docs: https://github.com/AMD-AGI/Primus/blob/main/.github/workflows/docker-release/Dockerfile.primus-v26.8
verified: stand-in
verifiedNote: The stand-in needs its requirements and the limit on huggingface-hub. The requirements of this branch were not read.
note: Primus's image has three patches to the diffusion benchmark that are unpublished, so this one is built without them and may fail or measure differently. The recipe primus-published has them.

source: https://github.com/ROCm/AMDiffusionBenchmark.git
versions: [26.4_RC_Patch_torchcodec, main]
needs:
  pytorch: it trains PyTorch models

build:
  - mkdir -p /out/opt/AMDiffusionBenchmark
  - tar --exclude=.git -c . | tar -C /out/opt/AMDiffusionBenchmark -x
  # It writes its results next to its scripts.
  - chmod -R a+rwX /out/opt/AMDiffusionBenchmark

packages:
  - {unless: command -v ffmpeg, install: [ffmpeg]}
# Its requirements leave out what AMD's images already have. tokenizers doesn't work with huggingface-hub 2.
install:
  - python3 -m pip install --no-cache-dir --requirement /opt/AMDiffusionBenchmark/requirements.txt
    'huggingface-hub<2' accelerate datasets peft transformers

check:
  - name: The diffusion benchmark has Diffusers
    run: test -f /opt/AMDiffusionBenchmark/requirements.txt && rockyard-tool version diffusers
