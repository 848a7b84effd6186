# Compiling for GPUs. These go before the rules for any compiler.
format: 1
failures:
  - match: 'invalid target ID ''(gfx\w+)|unsupported HIP gpu architecture: (gfx\w+)|cannot find ROCm device library for (gfx\w+)'
    cause: the image's compiler does not know the target \1\2\3
    advice: Use a base with a newer ROCm, or set the recipe's GPU targets (YAML key 'targets') to GPUs that this compiler knows.
  - match: 'cannot find ROCm device library'
    cause: clang found no ROCm device library that fits
    advice: Add rocm-device-libs to the recipe's apt packages (YAML key 'apt'), in the compiler's own version. If the image has it, set HIP_DEVICE_LIB_PATH to its amdgcn/bitcode folder in the component's Variables (YAML key 'env').
    runAdvice: Check that the image has ROCm's device libraries, and set HIP_DEVICE_LIB_PATH to their amdgcn/bitcode folder.
  - match: 'cannot find HIP runtime|Failed to find ROCm root directory|ROCM_HOME environment variable is not set|does not contain the HIP runtime CMake package|Can''t exec "\S*clang\S*"|rocm\S*/bin/clang(?:\+\+)?: (?:not found|No such file)|Can''t find CUDA or HIP installation'
    cause: the build did not find ROCm's HIP runtime or its compiler
    advice: Choose a Base image or a 'ROCm from' setting (YAML keys 'base' and 'rocm') with HIP's development files. If the image has them, set ROCM_PATH and HIP_PATH to ROCm's folder in the component's Variables (YAML key 'env').
  - match: 'Failed to find a default HIP architecture|HIP_ARCHITECTURES is empty|cannot determine (?:amdgcn|AMDGPU) architecture|No GPU arch specified for ROCm build|(?:invalid target ID ''|unsupported HIP gpu architecture: )(?:native|''|$)'
    cause: the build was given no GPU target, and sees no GPU to detect one
    advice: Set GPU targets in the recipe (YAML key 'targets'), and have the step pass them on, as in -DCMAKE_HIP_ARCHITECTURES="$GPU_TARGETS".
  - match: 'GPU archs? of .* is invalid or not supported|None of the detected ROCm architectures|Only the following arch is supported|Unsupported (?:AMD )?(?:GPU|ROCm) (?:arch|target)\w*:? .*gfx'
    cause: the source does not support one of the GPU targets
    advice: Set the recipe's GPU targets (YAML key 'targets') to GPUs that it supports, or choose a version of the component that supports yours.
  - match: 'File \S+/hip_cmake_macros\.h\.in does not exist'
    cause: PyTorch's source was not converted to HIP
    advice: Run 'python3 tools/amd_build/build_amd.py' before its build, or use the catalogue's pytorch component.
  - match: 'error: .*(?:undeclared identifier|unknown type name|no member named) ''(__AMDGCN_WAVEFRONT_SIZE_*|hipblasDatatype_t|HIPBLAS_R_\w+|gcnArch|memoryType)'''
    cause: the source uses \1, which this ROCm no longer has
    advice: Choose a version of the component that was made for the image's ROCm, or a base with an earlier ROCm.
  - match: 'local memory \(\d+\) exceeds limit|uses too much shared data'
    cause: a kernel needs more on-chip shared memory than one of the GPU targets has
    advice: Set the recipe's GPU targets (YAML key 'targets') to only the GPUs that the source was written for, or lower the kernel's tile sizes.
  - match: 'fatal error: ''?((?:cuda(?:_\w+)?|cublas\w*|cusparse|curand\w*|cusolver\w*|cufft|cudnn|nvrtc|cooperative_groups|device_launch_parameters|mma|nvToolsExt|cub/\w+)\.c?u?h(?:pp)?)''? file not found'
    cause: the source includes \1, so it is CUDA code that was not converted to HIP, or CUDA's toolkit is missing
    advice: For AMD GPUs, choose a version or fork of it that supports ROCm, or convert it with hipify. For NVIDIA's, use a base with CUDA's devel toolkit.
  - match: 'fatal error: ((?:cuda(?:_\w+)?|cublas\w*|cusparse|curand\w*|cusolver\w*|cufft|cudnn|nvrtc|cub/\w+)\.c?u?h(?:pp)?): No such file'
    cause: the source includes \1, so it is CUDA code that was not converted to HIP, or CUDA's toolkit is missing
    advice: For AMD GPUs, choose a version or fork of it that supports ROCm, or convert it with hipify. For NVIDIA's, use a base with CUDA's devel toolkit, and put its include folder on CPATH.
  - match: 'fatal error: ''?((?:hip|roc|rccl|miopen|hsa|amd_smi|thrust)\w*/[\w./]+|(?:hip|roc|rccl)\w*\.h)''?(?:: No such file| file not found)'
    cause: the header \1 of a GPU library is missing
    advice: Choose a Base image or a 'ROCm from' setting (YAML keys 'base' and 'rocm') with that library's development files (rocthrust-dev for thrust). If the image has them, add their include folder to CPATH in the component's Variables (YAML key 'env').
    runAdvice: The program compiles code as it runs. Use an image with ROCm's development files, and check that ROCM_PATH names their folder.
  - match: 'Must define exactly one of __HIP_PLATFORM_'
    cause: HIP's headers were compiled without naming a platform
    advice: Compile that file with hipcc, or add -D__HIP_PLATFORM_AMD__ to CXXFLAGS in the component's Variables (YAML key 'env'). ROCm 6 dropped __HIP_PLATFORM_HCC__.
  - match: '(?:c\+\+|gcc|g\+\+|cc): error: unrecognized command.line option .{1,3}(?:--offload-arch|--amdgpu-target|--hip-link|-f(?:no-)?gpu-rdc)|language hip not recognized'
    cause: GCC was given HIP's options, which only ROCm's compiler knows
    advice: Set CXX to hipcc or amdclang++ in the component's Variables (YAML key 'env').
  - match: 'error: (?:instruction not supported on this GPU|invalid (?:input|output) constraint ''\S+'' in asm|''__builtin_amdgcn_\w+'' needs target feature)'
    cause: the source uses an instruction that one of the GPU targets lacks
    advice: Set the recipe's GPU targets (YAML key 'targets') to only the GPUs that the source was written for, or choose a version that supports yours.
  - match: 'CUDA_HOME (?:environment variable )?(?:is not set|does not exist)|Cannot find CUDA_HOME|No such file or directory: ''\S*nvcc''|nvcc: (?:command )?not found|nvcc was not found.*(?:Error|required)|Could not find `?nvcc|Failed to find nvcc|No CUDA toolset found|name ''bare_metal_version'' is not defined|No CMAKE_CUDA_COMPILER could be found'
    cause: a package wants CUDA's toolkit and nvcc, and did not find them
    advice: For AMD GPUs, check that the image's PyTorch is a ROCm build, and choose a version of the package that supports ROCm. For NVIDIA's, use a base with CUDA's devel toolkit.
    runAdvice: For AMD GPUs, check that the image's PyTorch and that package are ROCm builds. For NVIDIA's, use an image with CUDA's devel toolkit.
  - match: 'The detected CUDA version \(([\d.]+)\) mismatches|Installed CUDA version ([\d.]+) does not match|Cuda extensions are being compiled with a version of Cuda that does not match'
    cause: the image's CUDA toolkit is not the version that its PyTorch was built with
    advice: Use a base whose toolkit matches torch.version.cuda, or install the PyTorch that was built for this toolkit.
    runAdvice: Use an image whose toolkit matches torch.version.cuda.
  - match: '^ *IndexError: list index out of range'
    after: 'arch_list\[-1\] \+= ''\+PTX'''
    cause: PyTorch was given no CUDA architecture, and a build sees no GPU to detect one
    advice: Set GPU targets in the recipe (YAML key 'targets'), such as sm_90, so that the step gets TORCH_CUDA_ARCH_LIST.
  - match: '(?|Unsupported gpu architecture ''(\w+)''|Unknown CUDA arch \(([^)]*)\))'
    cause: the image's CUDA or PyTorch does not know the architecture \1
    advice: Use a base with a CUDA and a PyTorch that support it, or set the recipe's GPU targets (YAML key 'targets') to GPUs that these know.
    runAdvice: Use an image with a CUDA and a PyTorch that support this GPU.
  - match: 'unsupported (?:GNU|clang) version|is greater than the maximum required version by CUDA'
    cause: the image's C++ compiler is too new for its CUDA
    advice: Add an older g++ to the recipe's apt packages (YAML key 'apt'), and name it in CC, CXX and CUDAHOSTCXX in the component's Variables (YAML key 'env').
  - match: 'RuntimeError: (?:No (?:HIP|CUDA) GPUs are available|Found no NVIDIA driver|Get GPU arch from rocminfo failed)'
    cause: the step asked for a GPU, and a build has none
    advice: "Set GPU targets in the recipe (YAML key 'targets'), so that nothing has to be detected. Move what needs a GPU to a check with 'gpu: true'."
  - match: 'RuntimeError: Unknown runtime environment'
    cause: vLLM's setup found neither a ROCm nor a CUDA build of PyTorch
    advice: Install PyTorch for ROCm first, and build vLLM with --no-build-isolation, or use the catalogue's vllm component.
  - match: 'rocprof-trace-decoder library path not found'
    cause: rocprofv3 has no decoder for thread traces
    advice: Add rocprof-trace-decoder to the recipe's components.
  # Builds that succeed print these too.
  - match: '\b(?:AMD)?GPU_TARGETS was not set, and'
    cause: CMake was given no GPU targets, and a build sees no GPU to detect
    advice: Set GPU targets in the recipe (YAML key 'targets'), and have the step pass them to CMake with -DGPU_TARGETS="$GPU_TARGETS".
    lastResort: true
