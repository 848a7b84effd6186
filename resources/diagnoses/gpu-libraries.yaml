# The libraries that compute on GPUs.
format: 1
alsoWhenRunning: true
failures:
  - match: 'rocBLAS error: (?:Cannot read|Could not load) \S*TensileLibrary|rocBLAS error: Could not initialize Tensile(?! host: No devices)|No such file or directory for GPU arch'
    cause: rocBLAS could not load its Tensile library for this GPU
    advice: Use a ROCm and a PyTorch that were built for this GPU's target, or point ROCBLAS_TENSILE_LIBPATH at the files if the image has them. An RDNA2 card runs with HSA_OVERRIDE_GFX_VERSION=10.3.0, and an RDNA3 card with 11.0.0.
  - match: 'rocblaslt error: (?:Cannot read|Could not load)|Attempting to use hipBLASLt on an? unsupported architecture!(?! Overriding)'
    cause: hipBLASLt has no kernels for this GPU, or can't load them
    advice: Set TORCH_BLAS_PREFER_HIPBLASLT=0 so that PyTorch uses rocBLAS, or use a ROCm and a PyTorch that were built for this GPU.
  - match: 'MIOpen.*(?:unable to open database file|attempt to write a readonly database|database is locked|database disk image is malformed|Cannot open database file)|filesystem.*(?:Permission denied|Read-only file system).*miopen'
    cause: MIOpen can't use its database or cache
    advice: Set MIOPEN_USER_DB_PATH and MIOPEN_CUSTOM_CACHE_DIR to an empty folder on a local disk that you can write to.
  - match: 'HIPRTC_ERROR_COMPILATION|Code object build failed'
    cause: a kernel could not be compiled at run time
    advice: The compiler's error is in the log. Check that the image has ROCm's and the C++ library's headers, and that its ROCm supports this GPU.
    lastResort: true
  - match: '(miopenStatus(?!Success)\w+)'
    cause: MIOpen failed with \1
    advice: Run it with MIOPEN_LOG_LEVEL=5 to see why. Usual causes are a GPU that this ROCm does not support, and a cache in ~/.cache/miopen or ~/.config/miopen that is stale or not writable.
    lastResort: true
  - match: '((?:HIP|CU)BLAS_STATUS_(?!SUCCESS)[A-Z_]+|CUDNN_STATUS_(?!SUCCESS)[A-Z_]+)'
    cause: a GPU math library failed with \1
    advice: Check that the GPU has free memory, that the shapes and types fit, and that the image's libraries support this GPU. HIP_LAUNCH_BLOCKING=1 or CUDA_LAUNCH_BLOCKING=1 shows whether an earlier kernel failed.
    lastResort: true
  - match: 'out of resource: shared memory, Required'
    cause: a Triton kernel needs more on-chip shared memory than this GPU has
    advice: Lower its block sizes or num_stages, or use a version that is tuned for this GPU. The container's shared memory is not the cause.
  - match: 'PassManager::run failed|triton\.compiler\.errors\.CompilationError|LLVM ERROR: Cannot select'
    cause: Triton or LLVM could not compile a kernel
    advice: Use the Triton that belongs to the image's PyTorch, and check that the kernel and its data types support this GPU.
    lastResort: true
  - match: 'FlashAttention only supports? (?:Ampere|AMD|fp16)|No operator found for `memory_efficient_attention|No available kernel\. +Aborting execution'
    cause: the attention kernel does not support this GPU, these inputs or this build
    advice: Use float16 or bfloat16 and a build for this GPU, or choose another attention backend, such as PyTorch's math one.
