format: 1
name: perftest
description: RDMA benchmarks on GPU memory. Run them with --use_rocm=0 --use_rocm_dmabuf.
base: rocm/dev-ubuntu-24.04:7.2.4
components:
  perftest:
launch: {rdma: true}
