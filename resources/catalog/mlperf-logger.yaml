format: 1
name: mlperf-logger
extends: python-git
group: Benchmarks
description: Writes Primus's training logs in MLPerf's format. The Python package is primus-mllog.
docs: https://github.com/AMD-AGI/mlperf-common
verified: read
verifiedNote: It was read at other commits than the pin. The check runs the logger alone, without its trainer for Primus.
readAgainst:
  - repository: https://github.com/AMD-AGI/Primus
    commit: 2d59b2d9d1c9ff813fff06f017aa04d24690c527
    files: [.github/workflows/docker-release/Dockerfile.primus-v26.8]
  - repository: https://github.com/AMD-AGI/mlperf-common
    commit: 884a42a411f4f4a3b4e68523f299bda0399b9e6e
    files: [pyproject.toml]
  - repository: https://github.com/AMD-AGI/mlperf-common
    commit: e30e81c25c263aa73d74e18e3437126354bfd1e6
    files: [primus_mllog/__init__.py, primus_mllog/mlperf_logger.py]
  - repository: https://github.com/AMD-AGI/mlperf-common
    commit: dafc85dcf5eac8eb1d2925c67be77a10f9474888
    files: [primus_mllog/mlperf_pre_training.py]

source: https://github.com/AMD-AGI/mlperf-common.git
versions: [56d8ca70f60f866312add84adfea66f5447a4c86, main]
needs:
  primus: it can't be imported without Primus's trainer

distribution: primus-mllog
check:
  # Importing the package would load Primus's trainer, which only a training run has on its path.
  - name: The logger writes an event in MLPerf's format
    run: |
      python3 -c '
      import importlib.util, runpy
      folder, = importlib.util.find_spec("primus_mllog").submodule_search_locations
      runpy.run_path(folder + "/mlperf_logger.py")["MLPerfLogger"]().log_event_all_ranks("check", 1)' | grep :::MLLOG
