format: 1
name: lab-ucx
description: Debian's ROCm, and UCX from its real source on the lab's web server.
base: debian:12-slim
components:
  ucx: {version: 1.13.1, source: "http://127.0.0.1:22280/ucx-1.13.1.tar.gz"}
