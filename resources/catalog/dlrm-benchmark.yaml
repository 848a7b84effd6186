format: 1
name: dlrm-benchmark
group: Benchmarks
description: AMD's DLRM v2 training benchmark, in /opt/DLRMBenchmark, with TorchRec.
docs: https://github.com/AMD-AGI/DLRMBenchmark
verified: stand-in
verifiedNote: The stand-in's TorchRec asks for PyPI's FBGEMM, and its last step imports what the real one does. TorchRec is the newest release, as in Primus's image, which the benchmark may not fit.
readAgainst:
  - repository: https://github.com/AMD-AGI/Primus
    commit: 2d59b2d9d1c9ff813fff06f017aa04d24690c527
    files: [.github/workflows/docker-release/Dockerfile.primus-v26.8]
  - repository: https://github.com/AMD-AGI/DLRMBenchmark
    commit: e8f94fda75dcf62dd62d7c7f630d6b043b2b75ac
    files: [launch_training_single_node.sh]
  - repository: https://github.com/AMD-AGI/DLRMBenchmark
    commit: 20582473044bbf3415137ad6e06de62704d62179
    files: [torchrec_dlrm/dlrm_main.py]
  - repository: https://github.com/AMD-AGI/DLRMBenchmark
    commit: 151386a6f92560710719267d5360df4804744779
    files: [utils/process_training_log.py]

source: https://github.com/AMD-AGI/DLRMBenchmark.git
versions: [main]
needs:
  fbgemm: TorchRec's embedding tables are FBGEMM's
  pytorch: it trains a PyTorch model

build:
  - mkdir -p /out/opt/DLRMBenchmark
  - tar --exclude=.git -c . | tar -C /out/opt/DLRMBenchmark -x
  # It writes its logs and results next to its scripts, which are not executable in the repository.
  - chmod -R a+rwX /out/opt/DLRMBenchmark
  - find /out/opt/DLRMBenchmark -name '*.sh' -exec chmod a+x {} +

packages:
  - {unless: command -v python, install: [python-is-python3]}
install:
  # TorchRec asks for PyPI's FBGEMM, which is for CUDA.
  - python3 -m pip install --no-cache-dir --no-deps torchrec
  - python3 -m pip install --no-cache-dir iopath matplotlib mlperf-logging numpy pyre-extensions tensordict
    torchmetrics==1.0.3 tqdm

check:
  - name: The DLRM benchmark's report starts
    run: python /opt/DLRMBenchmark/utils/process_training_log.py --help
  - name: The DLRM benchmark's trainer starts
    gpu: true
    run: cd /opt/DLRMBenchmark && python torchrec_dlrm/dlrm_main.py --help
