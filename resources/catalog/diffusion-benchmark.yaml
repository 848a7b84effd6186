format: 1
name: diffusion-benchmark
group: Benchmarks
description: AMD's training benchmark for Flux and other diffusion models, in /opt/AMDiffusionBenchmark.
docs: https://github.com/AMD-AGI/Primus/blob/main/.github/workflows/docker-release/Dockerfile.primus-v26.8
verified: read
verifiedNote: The files were read at commits that may not be this branch's. launcher.py, which the check runs, was not read.
readAgainst:
  - repository: https://github.com/AMD-AGI/Primus
    commit: 2d59b2d9d1c9ff813fff06f017aa04d24690c527
    files: [.github/workflows/docker-release/Dockerfile.primus-v26.8]
  - repository: https://github.com/ROCm/AMDiffusionBenchmark
    commit: 0ca0ce1ac4932112f1e4a6faaf47216ed02e8d28
    files: [requirements.txt]
  - repository: https://github.com/ROCm/AMDiffusionBenchmark
    commit: 195c1ac7b44b273e961ca1448762f1a30ca4a823
    files: [README.md]
  - repository: https://github.com/ROCm/AMDiffusionBenchmark
    commit: f671def878c1d64f6375897056cebb4560e13462
    files: [train.py]
  - repository: https://github.com/ROCm/AMDiffusionBenchmark
    commit: 39491d14a323f91667db9b9fc561009ecd62bf61
    files: [src/trainer.py]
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
    'huggingface-hub<2' accelerate datasets peft sentencepiece tensorboard transformers 'zarr<3'

check:
  - name: The diffusion benchmark's launcher starts
    run: cd /opt/AMDiffusionBenchmark && python3 launcher.py --help
