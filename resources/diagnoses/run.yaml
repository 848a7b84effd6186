# What ends a program that trains, serves or measures on GPUs.
format: 1
onlyWhenRunning: true
failures:
  - match: '(?:HIP|CUDA) out of memory|(?:HIP|CUDA) error: out of memory|hipErrorOutOfMemory|cudaErrorMemoryAllocation|RESOURCE_EXHAUSTED: Out of memory|(?:hip|cuda)Malloc failed: out of memory'
    cause: it ran out of GPU memory
    advice: Use a smaller batch or model, or spread it over more GPUs. If it had used little, look for another program on that GPU.
  - match: 'Memory access fault by GPU node-\d+|an illegal memory access was encountered|HSA_STATUS_ERROR_MEMORY_APERTURE_VIOLATION'
    cause: a kernel on the GPU made a memory access fault
    advice: A kernel has used an address that is not its own. Run it with AMD_SERIALIZE_KERNEL=3, or CUDA_LAUNCH_BLOCKING=1 on NVIDIA, so that the error comes from the call that causes it.
  - match: '^Rockyard: the kernel''s OOM killer|Detected \d+ oom[-_]kill event'
    cause: the kernel's OOM killer ended it, for lack of the host's memory
    advice: This is not the GPU's memory. Use fewer data loader workers or load less at once, or raise the limit on memory if it has one.
  - match: 'insufficient shared memory \(shm\)|unable to (?:write to file|allocate shared memory\(shm\) for file) </torch_'
    cause: it has too little shared memory
    advice: Give the container more shared memory, or use fewer data loader workers. The disk is not the cause.
  - match: 'The server socket has failed to listen on any local network address'
    cause: the port at which its processes meet is taken
    advice: Give torchrun another with --master_port. On several hosts, MASTER_PORT names a free one.

  # One process has failed, and these are what the others say.
  - match: 'Watchdog caught collective operation timeout'
    cause: an RCCL operation timed out, since one rank never joined it
    advice: Look for an earlier error of another rank, or for code that only some ranks run. If it happens at the start, test the network.
    symptom: true
  - match: 'Connection (?:closed|reset) by peer(?: \[|\. This is typically)|\[[\d.]+\]:\d+: Connection reset by peer|remote process exited or there was a network error'
    cause: it lost its connection to another rank
    advice: That rank has most likely failed first, and its log says why. Otherwise test the network.
    symptom: true
  - match: 'Timed out after \d+ seconds waiting for clients|The client socket has timed out after|RendezvousTimeoutError'
    cause: its ranks did not all meet in time
    advice: Give torchrun NNODES, NODE_RANK, MASTER_ADDR and MASTER_PORT, and see that it starts on every host. Otherwise test the network.
    symptom: true
