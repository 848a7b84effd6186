format: 1
name: dlrm-benchmark
group: Benchmarks
description: AMD's DLRM v2 training benchmark, in /opt/DLRMBenchmark, with TorchRec.
docs: https://github.com/AMD-AGI/DLRMBenchmark
verified: stand-in
verifiedNote: The stand-in needs TorchRec on the ROCm build of FBGEMM, and a folder that the user can write to.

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

install:
  # TorchRec asks for PyPI's FBGEMM, which is for CUDA.
  - python3 -m pip install --no-cache-dir --no-deps torchrec
  - python3 -m pip install --no-cache-dir iopath mlperf-logging pyre-extensions tensordict torchmetrics==1.0.3 tqdm

check:
  - {name: The DLRM benchmark is in /opt/DLRMBenchmark, run: test -x /opt/DLRMBenchmark/launch_training_single_node.sh}
  - {name: TorchRec imports, run: "python3 -c 'import torchrec'", gpu: true}
