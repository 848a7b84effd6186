format: 1
name: mlperf-logger
extends: python-git
group: Benchmarks
description: Writes Primus's training logs in MLPerf's format. The Python package is primus-mllog.
docs: https://github.com/AMD-AGI/mlperf-common
verified: stand-in
verifiedNote: The stand-in has the real one's name and dependencies.

source: https://github.com/AMD-AGI/mlperf-common.git
versions: [56d8ca70f60f866312add84adfea66f5447a4c86, main]
# Primus's requirements pin the mlperf-logging that this one would take from PyPI.
after: [primus]

distribution: primus-mllog
