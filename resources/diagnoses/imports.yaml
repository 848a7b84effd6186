# Python's modules, files and shared libraries, which builds, checks and runs all load.
format: 1
anyTool: true
alsoWhenRunning: true
failures:
  - match: 'No module named ''?(distutils|imp|pkg_resources|setuptools\.\w+)\b''?$'
    cause: Python has no module \1, which newer versions of Python or setuptools have dropped
    advice: Choose a newer version of the package that imports it. Otherwise install 'setuptools<80', which has distutils and pkg_resources, and build with --no-build-isolation; imp needs Python 3.11.
    runAdvice: Upgrade the package that imports it. Otherwise install 'setuptools<80', which has distutils and pkg_resources; imp needs Python 3.11.
  - match: '(?:Error: |python[\d.]*: )No module named ''?(torch)''?$'
    cause: Python has no module torch
    advice: If the image has PyTorch, pip's isolated build hides it, so list the package in the recipe's pip packages (YAML key 'pip') or components, or give pip --no-build-isolation. Otherwise add the component pytorch.
    checkAdvice: Add the component pytorch, or choose a base that has it.
    runAdvice: Use an image that has PyTorch, and check that the command runs its python3.
  - match: 'No module named ''(torchvision\.transforms\.functional_tensor|torch\._six|numpy\._core[\w.]*)'''
    cause: Python has no module \1, which the installed version of its package lacks
    advice: Choose versions of that package and of the one that imports it that belong together.
  - match: '(?|(?:ModuleNotFound|Import)Error: No module named ''?([\w.]+)|python[\d.]*: No module named ([\w.]+))'
    cause: Python has no module \1
    advice: Check its name, and add its package to the recipe's pip packages (YAML key 'pip'). If a component's build imports it, add it to the build requirements in that package's pyproject.toml.
    checkAdvice: Check its name, and add its package to the recipe's pip packages (YAML key 'pip').
    runAdvice: Check its name, and install its package in the image. If it is your own code, check the working folder and PYTHONPATH.
  - match: 'module ''(pkgutil)'' has no attribute ''ImpImporter''|module ''(configparser|collections|inspect)'' has no attribute ''(?:SafeConfigParser|\w*Mapping|Iterable|Callable|Sequence|getargspec)'''
    cause: a package uses a part of \1\2 that this Python has removed
    advice: Choose newer versions of that package, pip and setuptools, or an image with an older Python.
  - match: 'compiled using NumPy 1\.x cannot be run in|numpy\.dtype size changed|numpy\.ndarray size changed|_ARRAY_API not found|numpy\.core\.multiarray failed to import|RuntimeError: Numpy is not available'
    cause: NumPy is missing, or is not the version that a compiled package was built for
    advice: Install 'numpy<2' if that package is older than NumPy 2, or upgrade the package.
  - match: 'operator (torch(?:vision|audio))::\w+ does not exist|Couldn''t load custom C\+\+ ops|PyTorch and torch\w+ were compiled with different|module ''torchvision'' has no attribute ''extension'''
    cause: torchvision or torchaudio was not built for the installed PyTorch
    advice: Install torch, torchvision and torchaudio together from one index, in versions that belong together.
  - match: '''_OpNamespace'' ''(\w+)'' object has no attribute ''(\w+)'''
    cause: PyTorch has no operator \1::\2
    advice: The extension that defines it did not load, or was built without it. Look for an earlier warning about its import, and install the build for the image's PyTorch and GPU.
  - match: 'Failed to load PyTorch C extensions'
    cause: Python found PyTorch's source folder, and not the installed package
    advice: Run the command from another folder than PyTorch's source.
  - match: 'ImportError: cannot import name ''(\w+)'' from (?:partially initialized module )?''([\w.]+)'''
    cause: the module \2 has no \1 to import
    advice: The importing code most likely expects another version of that package. Choose versions that belong together, and check that no file of yours has the module's name.
  - match: 'AttributeError: module ''((?:torch|numpy|triton|transformers|jax|setuptools|distutils)[\w.]*)'' has no attribute ''(\w+)'''
    cause: the module \1 has no attribute \2
    advice: The code most likely expects another version or build of that package. Choose versions that belong together.
  - match: 'version [`'']((?:GLIBCXX|CXXABI)_[\d.]+)'' not found'
    cause: the libstdc++ that was loaded is too old, and lacks \1
    advice: Under conda, update libstdcxx-ng from conda-forge, since its copy hides the system's. Otherwise use a newer distribution as the base.
  - match: 'version [`''](\w+_[\d.]+)'' not found'
    cause: a program needs \1, which the image's library lacks
    advice: Use a base with the release of the distribution or of ROCm that it was built for, or build that program from source.
  - match: 'cannot enable executable stack as shared object requires'
    cause: a library asks for an executable stack, which glibc 2.41 and later refuse
    advice: Use a newer release of it, or clear the flag with 'patchelf --clear-execstack'.
  - match: 'cannot allocate memory in static TLS block'
    cause: a library was loaded too late to get its thread-local storage
    advice: Import its package first, or name the library in LD_PRELOAD.
  - match: '(?:libraries|Error): (lib(?:cuda|nvidia-ml)\.so[\d.]*): cannot open shared object'
    cause: the library \1 of NVIDIA's driver could not be loaded
    advice: For AMD GPUs, install the package's ROCm build. For NVIDIA's, the library is there only in a container with a GPU, and never in a build.
  - match: '(?:libraries|Error): (lib(?:cu(?:dart|blas|dnn|sparse|pti|fft|rand|solver)|nvrtc|nvJit|nccl|torch_cuda|c10_cuda)\w*\.so[\d.]*): cannot open shared object'
    cause: the library \1 could not be loaded, so a package wants a CUDA that it did not find
    advice: For AMD GPUs, install that package's ROCm build. For NVIDIA's, install the build for the image's CUDA and PyTorch, or add the library's folder to LD_LIBRARY_PATH.
  - match: '(?:libraries|Error): (lib(?:amdhip|hip|roc|hsa|MIOpen|rccl|amd_)[\w-]*\.so[\d.]*): cannot open shared object'
    cause: the library \1 of ROCm could not be loaded
    advice: Use the ROCm release that the program was built for, with that library. If the image has it, add its folder to LD_LIBRARY_PATH.
  - match: '(?:libraries|Error): (lib(?:GL|gthread-2\.0|glib-2\.0)\.so[\d.]*): cannot open shared object'
    cause: the library \1 could not be loaded
    advice: Add the packages libgl1 and libglib2.0-0 to the image. For OpenCV, opencv-python-headless needs neither.
  - match: '(?:error while loading shared libraries|ImportError|OSError): (\S+): cannot open shared object file'
    cause: the library \1 could not be loaded
    advice: Add the package that provides it to the recipe's apt packages (YAML key 'apt'). If the image has it, add its folder to LD_LIBRARY_PATH in the recipe's Variables (YAML key 'env').
    runAdvice: Add the package that provides it to the image. If the image has it, add its folder to LD_LIBRARY_PATH.
  - match: 'undefined symbol: iJIT_NotifyEvent'
    cause: PyTorch needs a symbol that the installed MKL no longer has
    advice: Install 'mkl<2024.1', or a PyTorch from pip.
  - match: '(?:(?:symbol lookup error|ImportError|OSError): |^(?=/))(?:\S*/)?([^\s/]+): (?:undefined symbol: |symbol \S+,? version \S+ not defined)'
    cause: the file \1 needs a symbol that the image's libraries lack
    advice: Build it from source as a component, or choose a release that was made for the image's PyTorch and ROCm.
    runAdvice: It was built for another version of PyTorch or of a library. Install the release that was made for the image's, or build it from source; also check LD_LIBRARY_PATH for a second copy.
  - match: 'Ninja is required to load C\+\+ extensions'
    cause: PyTorch needs ninja to compile an extension
    advice: Add the Python package ninja to the image, and check that it is on the PATH.
  - match: 'Failed to find C compiler|No working C\+\+ compiler found|InvalidCxxCompiler'
    cause: Triton or torch.compile found no C compiler
    advice: Add build-essential and python3-dev to the image, or name a compiler in CC and CXX.
  - match: 'Illegal instruction(?: +\(core dumped\)|$)|Signal 4 \(SIGILL\)'
    cause: a program used an instruction that the host's processor lacks
    advice: Use a build that was made for this processor, or compile it on this host.
  - match: 'Descriptors can ?not be created directly'
    cause: a package's generated code is too old for the installed protobuf
    advice: Upgrade that package, or install 'protobuf<3.21'.
  - match: 'unsupported operand type\(s\) for \|: ''(?:type|types\.GenericAlias|_GenericAlias)'' and|TypeError: ''type'' object is not subscriptable'
    cause: the code uses a type annotation that is most likely too new for this Python
    advice: Use an image with a newer Python, or an older version of that package.
  - match: 'Unicode(?:De|En)codeError: ''ascii'' codec'
    cause: Python read non-ASCII text as ASCII
    advice: Set LANG to C.UTF-8 for it.
  - match: 'OMP: Error #15: Initializing'
    cause: two copies of the OpenMP runtime were loaded
    advice: Install NumPy, PyTorch and MKL from one source, either all from conda or all from pip.
  - match: '(?:libraries|Error): (\S+\.so[\d.]*): (?:file too short|invalid ELF header|wrong ELF class)'
    cause: the library \1 is damaged, or is for another processor
    advice: Install its package again. If it came from git, check that it is not a Git LFS pointer.
