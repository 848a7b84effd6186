# What ends a program that trains, serves or measures on GPUs.
format: 1
onlyWhenRunning: true
failures:
  - match: '(?:HIP|CUDA) out of memory|(?:HIP|CUDA) error: out of memory|hipErrorOutOfMemory|cudaErrorMemoryAllocation|RESOURCE_EXHAUSTED: Out of memory|(?:hip|cuda)Malloc failed: out of memory|(?:ROCm|Cuda|HIP) (?:error:|failure(?: \d+)?) ''?out of memory|CUDA_ERROR_OUT_OF_MEMORY|(?:HIP|CU)BLAS_STATUS_ALLOC_FAILED'
    cause: it ran out of GPU memory
    advice: Use a smaller batch or model, or spread it over more GPUs. If it had used little, look for another program on that GPU.
  - match: 'Memory access fault by GPU node-\d+|an illegal memory access was encountered|HSA_STATUS_ERROR_MEMORY_APERTURE_VIOLATION|hipErrorIllegalAddress|CUDA error: misaligned address'
    cause: a kernel on the GPU made a memory access fault
    advice: A kernel has used an address that is not its own. Run it with AMD_SERIALIZE_KERNEL=3, or CUDA_LAUNCH_BLOCKING=1 on NVIDIA, to find the call; if it is a library's, try a newer ROCm and check HSA_OVERRIDE_GFX_VERSION.
  - match: 'device-side assert triggered|Assertion `(?:srcIndex < srcSelectDimSize|t >= 0 && t < n_classes)` failed|HSA_STATUS_ERROR_EXCEPTION'
    cause: a kernel on the GPU failed an assertion or raised an exception
    advice: An index is most likely out of range, such as a label or a token. Run it on the CPU, or with HIP_LAUNCH_BLOCKING=1 or CUDA_LAUNCH_BLOCKING=1, to find the call.
  - match: 'HW Exception by GPU node-\d+|reason ?: ?GPU Hang|uncorrectable ECC error|the launch timed out and was terminated|(?:HIP|CUDA) error: unspecified launch failure|hipErrorLaunchFailure'
    cause: the GPU hung or reported a fault
    advice: Read the host's dmesg for the driver's report. If it happens again, try another GPU, or a newer driver and ROCm.
  - match: '(?:HIP|CUDA) error: (?:invalid device ordinal|hipErrorInvalidDevice\b)'
    cause: it asked for a GPU number that the container does not have
    advice: Give it as many GPUs as it starts processes. Inside the container, they count from 0.
  - match: 'Expected all tensors to be on the same device|Input type \(\S+\) and weight type \(\S+\) should be the same'
    cause: an operation was given tensors on different devices, or of different types
    advice: Move the model and all its inputs to the same device and type with .to().
  - match: 'Cannot re-initialize CUDA in forked subprocess'
    cause: a forked process used the GPU after its parent had
    advice: Start the processes with the method 'spawn', or don't touch the GPU before they fork.
  - match: 'Weights only load failed'
    cause: torch.load refused a checkpoint that holds more than weights
    advice: Since PyTorch 2.6 that is the default. Allow its classes with torch.serialization.add_safe_globals, or pass weights_only=False if you trust the file.
  - match: 'PytorchStreamReader failed reading|Error while deserializing header|UnpicklingError: invalid load key'
    cause: a checkpoint is damaged, or is not of the expected format
    advice: Download it again, and check that it is not a Git LFS pointer.
  - match: 'We couldn''t connect to ''https://huggingface\.co''|LocalEntryNotFoundError: '
    cause: a model is not in the cache, and could not be fetched from Hugging Face
    advice: Check that the host reaches it and that HF_HUB_OFFLINE is not set, or download the model beforehand.
    lastResort: true
  - match: 'cuDNN version incompatibility|Could not load library libcudnn\w*\.so|Unable to load any of \{libcudnn'
    cause: the cuDNN that the program needs is missing, or another version hides it
    advice: Install the cuDNN that it was built for, and take other copies off LD_LIBRARY_PATH.
  - match: 'AssertionError: libcuda\.so cannot found'
    cause: Triton did not find NVIDIA's driver library
    advice: For AMD GPUs, install the Triton for ROCm. For NVIDIA's, give the container a GPU and run ldconfig, or set TRITON_LIBCUDA_PATH.
  - match: 'mat1 and mat2 (?:shapes cannot be multiplied|must have the same dtype)|The size of tensor a \(\d+\) must match|RuntimeError: expected scalar type \w+ but found'
    cause: an operation was given tensors whose shapes or types don't fit
    advice: The traceback shows where. Check the inputs against the model's configuration.
  - match: 'not implemented for ''(Half|BFloat16|Float8\w*)''|Could not run ''([\w:.]+)'' with arguments from the ''\w+'' backend'
    cause: PyTorch has no kernel for \1\2 on that device
    advice: Check that the tensors are on the GPU, and that the package was built for it. Otherwise use another data type.
  - match: 'has detected an attempt to run as root|There are not enough slots available in the system'
    cause: mpirun refused to start the processes
    advice: As root, give it --allow-run-as-root. For more processes than cores, give it --oversubscribe.
  - match: 'Error\(s\) in loading state_dict for (\w+)'
    cause: the checkpoint does not fit the model \1
    advice: The lines after it name the keys or shapes that differ. Use the configuration that the checkpoint was saved with.
  - match: 'GatedRepoError|Cannot access gated repo|You are trying to access a gated repo'
    cause: the model on Hugging Face is open only to accounts with access
    advice: Accept its terms there, and give the run that account's token as HF_TOKEN.
  - match: 'but Transformers does not recognize this architecture|Model architectures \[.*\] are not supported for now'
    cause: the installed Transformers or vLLM does not know the model's architecture
    advice: Use an image with a newer version of it.
  - match: 'larger than the maximum number of tokens that can be stored in KV cache|larger than the available KV cache memory|No available memory for the cache blocks'
    cause: vLLM has too little GPU memory left for its KV cache
    advice: Lower --max-model-len, raise --gpu-memory-utilization, or spread the model over more GPUs.
  - match: 'on startup is less than desired GPU memory utilization'
    cause: the GPU has less free memory than vLLM is set to take
    advice: Lower --gpu-memory-utilization, or end the other program on that GPU.
  - match: 'No platform detected, vLLM is running on UnspecifiedPlatform|Failed to infer device type'
    cause: vLLM detected no GPU platform
    advice: On ROCm it needs the Python package amdsmi, and a vLLM that was built for ROCm. Also check that the container has a GPU.
  - match: 'must be divisible by tensor parallel size|number of required GPUs exceeds the total number|is larger than the number of available GPUs'
    cause: the parallel size does not fit the model or the GPUs
    advice: Choose a --tensor-parallel-size that divides the model's attention heads, and give the run that many GPUs.
  - match: 'is greater than the derived max_model_len'
    cause: the length that vLLM was given is more than the model allows
    advice: Lower --max-model-len to the model's own limit.
  - match: 'Bfloat16 is only supported on GPUs|Current CUDA Device does not support bfloat16|quantization is currently not supported in (?i:ROCm)|type fp8\w+ not supported in this architecture'
    cause: the data type or quantization is not supported on this GPU
    advice: Choose another, such as float16, or use a GPU that supports it.
  - match: 'CUDA Setup failed despite'
    cause: bitsandbytes found no library for the image's GPU runtime
    advice: Install a bitsandbytes that was built for the image's ROCm or CUDA. 'python3 -m bitsandbytes' shows what it looks for.
  - match: 'DefaultCPUAllocator: (?:can''t allocate|not enough) memory|^MemoryError\b|_ArrayMemoryError|instance of ''std::bad_alloc''|\[Errno 12\] Cannot allocate memory'
    cause: it ran out of the host's memory
    advice: This is not the GPU's memory. Use fewer data loader workers or load less at once, or raise the limit on memory if it has one.
  - match: '\[Errno (?:28|122)\] |No space left on device \(os error 28\)'
    cause: a disk that it writes to is full, or over its quota
    advice: Free space on the host, or have it write elsewhere. If the file is in /dev/shm, give the container more shared memory.
  - match: 'getpwuid\(\): uid not found'
    cause: the container's user has no name in /etc/passwd
    advice: Set USER and TORCHINDUCTOR_CACHE_DIR for the run, or add the user to the image.
  - match: '^Rockyard: the kernel''s OOM killer|Detected \d+ oom[-_]kill event'
    cause: the kernel's OOM killer ended it, for lack of the host's memory
    advice: This is not the GPU's memory. Use fewer data loader workers or load less at once, or raise the limit on memory if it has one.
  - match: 'insufficient shared memory \(shm\)|unable to (?:write to file|allocate shared memory\(shm\) for file) </torch_'
    cause: it has too little shared memory
    advice: Give the container more under Shared memory (--shm-size), or use fewer data loader workers. The disk is not the cause.
  - match: 'The server socket has failed to listen on any local network address|The server socket has failed to bind.*already in use|DistNetworkError: .*(?:EADDRINUSE|ddress already in use)|RuntimeError: Address already in use'
    cause: the rendezvous port of its processes is taken
    advice: Give torchrun another with --master_port. On several hosts, MASTER_PORT names a free one.
  - match: 'Duplicate GPU detected'
    cause: two ranks use the same GPU
    advice: Have each rank call torch.cuda.set_device with its LOCAL_RANK, and start no more ranks than the run has GPUs.
  - match: 'peer access is not supported between these two devices'
    cause: two of the GPUs can't reach each other's memory
    advice: Set NCCL_P2P_DISABLE=1, or choose GPUs that are linked.
  - match: 'NCCL WARN (?:socket\w*: )?Connect to \S+ failed|NET/IB ?: Got (?:completion from peer \S+ )?(?:completion )?with (?:error|status)|Gloo connectFullMesh failed'
    cause: its ranks could not reach each other over the network
    advice: Test the network, and name the right interface in NCCL_SOCKET_IFNAME and GLOO_SOCKET_IFNAME. Also see whether the other rank failed first.
    symptom: true
  - match: 'hipIpc(?:Get|Open)MemHandle failed'
    cause: RCCL could not share GPU memory between processes
    advice: Set HSA_ENABLE_IPC_MODE_LEGACY=0 with the kernel's own amdgpu driver, or have AMD's amdgpu-dkms installed. NCCL_P2P_DISABLE=1 does without it, more slowly.
  - match: 'no socket interface found|Unable to find address for: |Unable to find interface for: '
    cause: its ranks found no network interface to talk over
    advice: Set NCCL_SOCKET_IFNAME and GLOO_SOCKET_IFNAME to an interface that the container has.
  - match: 'environment variable (\w+) expected, but not set|Default process group has not been initialized|KeyError: ''(?:LOCAL_)?RANK'''
    cause: the program expects a process group that was not set up
    advice: Start it with torchrun, and have it call init_process_group first.
  - match: 'unrecognized arguments: --local[-_]rank'
    cause: the script does not accept the launcher's --local-rank
    advice: Start it with torchrun, and have it read LOCAL_RANK from its environment.
  - match: 'Expected to have finished reduction in the prior iteration'
    cause: some of the model's parameters got no gradient under DistributedDataParallel
    advice: Pass find_unused_parameters=True, or make every output take part in the loss.
  - match: 'Distributed package doesn''t have NCCL built in'
    cause: the image's PyTorch was built without NCCL or RCCL
    advice: Install a GPU build of PyTorch, or use the backend gloo.
  # These say little, so any rule above goes first.
  - match: 'NCCL [Ee]rror.*?(unhandled (?:system|cuda|hip) error|internal error|invalid usage)|nccl(SystemError|UnhandledCudaError|InternalError|InvalidUsage): '
    cause: RCCL or NCCL reported a failure (\1\2)
    advice: Run it with NCCL_DEBUG=INFO to see why. Usual causes are too little shared memory, the wrong interface in NCCL_SOCKET_IFNAME, and peer access between GPUs, which NCCL_P2P_DISABLE=1 avoids.
    lastResort: true
  - match: 'exitcode *: -9\b|Signal 9 \(SIGKILL\)|terminated with signal SIGKILL|is killed by signal: Killed|exits with return code = -9\b|died with <Signals\.SIGKILL|^Killed$'
    cause: a process was killed, most likely for lack of the host's memory
    advice: Use fewer data loader workers or load less at once, or raise the limit on memory if it has one. The host's dmesg shows whether it was the OOM killer.
    lastResort: true
  - match: 'exitcode *: -11\b|Signal 11 \(SIGSEGV\)|terminated with signal SIGSEGV|Segmentation fault(?: +\(core dumped\)|\.?$)'
    cause: a process crashed with a segmentation fault
    advice: For Python, PYTHONFAULTHANDLER=1 shows where. If it is at the GPU's first use, check that the image's ROCm supports the GPU, and hide any integrated one.
    lastResort: true
  - match: 'exitcode *: -7\b|Signal 7 \(SIGBUS\)|^Bus error'
    cause: a process ended with a bus error, most likely for lack of shared memory
    advice: Give the container more under Shared memory (--shm-size), or use the host's (--host-ipc).
    lastResort: true
  - match: '(?:RuntimeError|AcceleratorError|what\(\)): +((?:HIP|CUDA) error: (?!\w*BLAS_STATUS)[\w ]+)|error ?: (HSA_STATUS_ERROR\w*)'
    cause: the GPU's runtime reported "\1\2"
    advice: Run it with AMD_LOG_LEVEL=3 and AMD_SERIALIZE_KERNEL=3, or CUDA_LAUNCH_BLOCKING=1 on NVIDIA, to find the call. Also check that the image's libraries support this GPU.
    lastResort: true
  - match: 'DataLoader worker \(pid\(s\) [\d, ]+\) exited unexpectedly'
    cause: a data loader's worker ended unexpectedly
    advice: Run it with num_workers=0 to see the worker's own error. Too little memory or shared memory is the usual cause.
    lastResort: true
  - match: 'Unexpected error from (?:cuda|hip)GetDeviceCount'
    cause: the GPU's runtime could not list the GPUs
    advice: Check that rocminfo or nvidia-smi works on the host and in the container, and that the image's runtime suits the host's driver.
    lastResort: true

  # One process has failed, and these are what the others say.
  - match: 'Watchdog caught collective operation timeout'
    cause: an RCCL operation timed out, since one rank never joined it
    advice: Look for an earlier error of another rank, or for code that only some ranks run. If it happens at the start, test the network.
    symptom: true
  - match: 'Connection (?:closed|reset) by peer(?: \[|\. This is typically)|\[[\d.]+\]:\d+: Connection reset by peer|remote process exited or there was a network error|failed to recv, got 0 bytes|DistNetworkError: (?:Connection reset by peer|Broken pipe)|socketProgress\w*: Connection closed by remote peer'
    cause: it lost its connection to another rank
    advice: That rank has most likely failed first, and its log says why. Otherwise test the network.
    symptom: true
  - match: 'Timed out after \d+ seconds waiting for clients|The client socket has timed out after|RendezvousTimeoutError|RendezvousConnectionError|Timed out initializing process group|DistStoreError: (?:Socket Timeout|wait timeout)|store->get\(''\w+''\) got error: (?:Socket Timeout|wait timeout)'
    cause: its ranks did not all connect in time
    advice: Give torchrun NNODES, NODE_RANK, MASTER_ADDR and MASTER_PORT, and see that it starts on every host. Otherwise test the network.
    symptom: true
