# Output that the lab can't provoke, written in the tools' own words. public.yaml explains the keys.
failures:
  - name: too many open files
    when: build
    cause: a process reached its limit on open files
    output: |
      OSError: [Errno 24] Too many open files: '/tmp/a'
  - name: too many open files in a run
    when: run
    cause: a process reached its limit on open files
    output: |
      RuntimeError: Too many open files. Communication with the workers is no longer possible.
  - name: pip starts no thread
    when: build
    cause: a process could not start another thread or process
    output: |
      RuntimeError: can't start new thread
  - name: apt without subordinate ids
    when: build
    cause: apt could not switch to its own user, since the container has too few user ids
    output: |
      E: setgroups 65534 failed - setgroups (1: Operation not permitted)
      E: Method http has died unexpectedly!
  - name: tar restores owners
    when: build
    cause: a file's owner can't be set in the container
    output: |
      tar: a/b: Cannot change ownership to uid 197609, gid 197121: Invalid argument
  - name: a restarted engine
    when: build
    cause: the engine's client lost its connection to the daemon
    output: |
      ERROR: failed to receive status: rpc error: code = Unavailable desc = error reading from server: EOF
  - name: Docker's socket is closed
    when: build
    cause: your account may not use Docker's daemon
    output: |
      permission denied while trying to connect to the Docker daemon socket at unix:///var/run/docker.sock
  - name: Docker is stopped
    when: build
    cause: Docker's daemon does not answer
    output: |
      Cannot connect to the Docker daemon at unix:///var/run/docker.sock. Is the docker daemon running?
  - name: an image for another platform
    when: build
    cause: the image has no variant for the host's processor
    output: |
      no matching manifest for linux/arm64/v8 in the manifest list entries
  - name: a base for another processor
    when: build
    cause: a program is not in a format that the host can run
    output: |
      exec /bin/sh: exec format error
  - name: COPY misses its file
    when: build
    cause: a file that is to be copied is not in the build's context, or in the stage that it is copied from
    output: |
      ERROR: failed to solve: failed to compute cache key: failed to calculate checksum of ref a::b: "/requirements.txt": not found
  - name: a broken Dockerfile
    when: build
    cause: the builder can't read a line of the Dockerfile
    output: |
      ERROR: failed to solve: dockerfile parse error on line 7: unknown instruction: apt-get
  - name: an empty tag
    when: build
    cause: an image's name is empty or not valid
    output: |
      ERROR: failed to solve: failed to parse stage name "rocm/pytorch:": invalid reference format
  - name: a missing credential helper
    when: build
    cause: Docker's credential helper failed
    output: |
      error getting credentials - err: exec: "docker-credential-desktop": executable file not found in $PATH, out: ``
  - name: too many layers
    when: build
    cause: the image has more layers than the engine allows
    output: |
      failed to solve: max depth exceeded
  - name: a registry is down
    when: build
    cause: the registry answered with status
    output: |
      Error response from daemon: received unexpected HTTP status: 503 Service Unavailable
  - name: a proxy wants a login
    when: build
    cause: the proxy did not pass the request on
    output: |
      fatal: unable to access 'https://example.org/a/': Received HTTP code 407 from proxy after CONNECT
  - name: a clone breaks off
    when: build
    cause: git's transfer broke off
    output: |
      error: RPC failed; curl 92 HTTP/2 stream 0 was not closed cleanly: CANCEL (err 8)
      fatal: early EOF
      fatal: fetch-pack: invalid index-pack output
  - name: TLS breaks off
    when: build
    cause: a connection to a server broke off
    output: |
      fatal: unable to access 'https://example.org/a/': gnutls_handshake() failed: The TLS connection was non-properly terminated.
  - name: a git server is down
    when: build
    cause: a server answered with status
    output: |
      fatal: unable to access 'https://example.org/a/': The requested URL returned error: 503
  - name: wget finds no file
    when: build
    cause: the server answered the download with status
    output: |
      2024-05-01 10:00:00 ERROR 404: Not Found.
  - name: an LFS object is gone
    when: build
    cause: a file in Git LFS could not be fetched
    output: |
      fatal: a.bin: smudge filter lfs failed
  - name: a clone over SSH
    when: build
    cause: a repository has an SSH address, and the step has no SSH key, known hosts or client for it
    output: |
      git@github.com: Permission denied (publickey).
      fatal: Could not read from remote repository.
  - name: GitHub refuses git://
    when: build
    cause: the server no longer serves git:// addresses
    output: |
      fatal: remote error:
        The unauthenticated git protocol on port 9418 is no longer supported.
  - name: a token without rights
    when: build
    cause: the git server refused the request with status
    output: |
      fatal: unable to access 'https://example.org/a/': The requested URL returned error: 403
  - name: a commit without an author
    when: build
    cause: git has no name and address for a commit
    output: |
      *** Please tell me who you are.
  - name: a stray submodule
    when: build
    cause: has no entry in .gitmodules
    output: |
      fatal: No url found for submodule path 'extern/a' in .gitmodules
  - name: a checkout over edits
    when: build
    cause: git would overwrite files that were changed in the checkout
    output: |
      error: Your local changes to the following files would be overwritten by checkout:
  - name: patch rejects a hunk
    when: build
    cause: a patch is damaged, or does not fit the source
    output: |
      Hunk #1 FAILED at 12.
  - name: git describe without tags
    when: build
    cause: git found no tag from which to tell the version
    output: |
      fatal: No names found, cannot describe anything.
  - name: packages conflict
    when: build
    cause: conflicts with
    output: |
      The following packages have unmet dependencies:
       a : Conflicts: b but 1.0 is to be installed
  - name: dpkg alone installs a file
    when: build
    cause: a package has unmet dependencies
    output: |
      dpkg: dependency problems prevent configuration of a:
       a depends on b; however:
  - name: two apts share a cache
    when: build
    cause: another apt or dpkg holds the lock
    output: |
      E: Could not get lock /var/lib/apt/lists/lock. It is held by process 0
  - name: an expired key
    when: build
    cause: the key of an apt source has expired
    output: |
      W: GPG error: https://repo.radeon.com/rocm/apt/debian xenial InRelease: The following signatures were invalid: EXPKEYSIG 9386B48A1A693C5C
  - name: a login page answers apt
    when: build
    cause: an apt source sent something other than its index
    output: |
      E: Failed to fetch http://example.org/InRelease  Clearsigned file isn't valid, got 'NOSPLIT' (does the network require authentication?)
  - name: an unsigned source
    when: build
    cause: is not signed with a key that apt accepts
    output: |
      E: The repository 'http://example.org/apt stable InRelease' is not signed.
  - name: an archived index
    when: build
    cause: an apt index has expired
    output: |
      E: Release file for http://archive.debian.org/debian/dists/jessie-backports/InRelease is expired (invalid since 33d 1h).
  - name: a release at its end of life
    when: build
    cause: has no Release file
    output: |
      Err:4 http://deb.debian.org/debian buster Release
        404  Not Found [IP: 151.101.2.132 80]
      E: The repository 'http://deb.debian.org/debian buster Release' does not have a Release file.
  - name: stable becomes oldstable
    when: build
    cause: an apt source has changed its
    output: |
      E: Repository 'http://deb.debian.org/debian buster InRelease' changed its 'Suite' value from 'stable' to 'oldstable'
  - name: an index is gone
    when: build
    cause: an apt source has no index for this release
    output: |
      E: Failed to fetch http://deb.debian.org/debian/dists/stretch/main/binary-amd64/Packages  404  Not Found
  - name: a source refuses
    when: build
    cause: an apt source refused the request with status
    output: |
      E: Failed to fetch http://example.org/InRelease  403  Forbidden
  - name: a source lacks its release
    when: build
    cause: an entry in apt's list of sources is malformed, or conflicts with another
    output: |
      E: Malformed entry 1 in list file /etc/apt/sources.list.d/rocm.list (Component)
  - name: apt without -y
    when: build
    cause: apt asked a question that nobody can answer
    output: |
      Do you want to continue? [Y/n] Abort.
  - name: dpkg asks about a file
    when: build
    cause: a package asked a question that nobody can answer
    output: |
      dpkg: error processing package a (--configure):
       end of file on stdin at conffile prompt
  - name: apt would downgrade
    when: build
    cause: apt refuses a downgrade, a held package or an unsigned one without a further option
    output: |
      E: Packages were downgraded and -y was used without --allow-downgrades.
  - name: apt-key without GnuPG
    when: build
    cause: the image has no GnuPG to add a key with
    output: |
      E: gnupg, gnupg2 and gnupg1 do not seem to be installed, but one of them is required for this operation
  - name: apt-key is gone
    when: build
    cause: the base's apt no longer has apt-key
    output: |
      /bin/sh: 1: apt-key: not found
  - name: a key's download is empty
    when: build
    cause: gpg was given no key
    output: |
      gpg: no valid OpenPGP data found.
  - name: an old engine breaks a hook
    when: build
    cause: a hook of apt's failed
    output: |
      E: Problem executing scripts APT::Update::Post-Invoke 'rm -f /var/cache/apt/archives/*.deb || true'
  - name: dpkg was interrupted
    when: build
    cause: an earlier installation was left unfinished
    output: |
      E: dpkg was interrupted, you must manually run 'dpkg --configure -a' to correct the problem.
  - name: a package's script fails
    when: build
    cause: the installation script of the package
    output: |
      dpkg: error processing package a (--configure):
       installed a package post-installation script subprocess returned error exit status 1
  - name: pip lists the versions
    when: build
    cause: pip found no version of
    output: |
      ERROR: Could not find a version that satisfies the requirement torch==9 (from versions: none)
  - name: uv finds no wheel
    when: build
    cause: a package has no wheel for the image's Python and platform
    output: |
      error: Distribution `torch==2.5.1 @ registry+https://pypi.org/simple` can't be installed because it doesn't have a source distribution or wheel for the current platform
  - name: uv misses a Python
    when: build
    cause: uv found no Python of the version that the project asks for
    output: |
      error: No interpreter found for Python >=3.13 in managed installations or search path
  - name: a stale lock
    when: build
    cause: the project's lock file does not match its pyproject.toml
    output: |
      error: The lockfile at `uv.lock` needs to be updated, but `--locked` was provided.
  - name: conda misses a package
    when: build
    cause: conda found no packages that satisfy the request
    output: |
      PackagesNotFoundError: The following packages are not available from current channels:
  - name: conda's terms
    when: build
    cause: conda's default channels want their terms of service accepted
    output: |
      CondaToSNonInteractiveError: Terms of Service have not been accepted for the following channels.
  - name: the helper finds a package
    when: build
    cause: the source has its setup.py or pyproject.toml in the folder
    output: |
      error: the Python package is not here but in the folder python
  - name: a requirement lacks its hash
    when: build
    cause: pip wants a pinned version and a hash for every requirement, since one has a hash
    output: |
      ERROR: In --require-hashes mode, all requirements must have their versions pinned with ==. These do not:
  - name: no wheel package
    when: build
    cause: setuptools has no command
    output: |
      error: invalid command 'bdist_wheel'
  - name: a flat layout
    when: build
    cause: the build backend can't tell which folders make up the package
    output: |
      error: Multiple top-level packages discovered in a flat-layout: ['data', 'ops'].
  - name: a new form of licence
    when: build
    cause: setuptools rejects an entry of the project's pyproject.toml
    output: |
      ValueError: invalid pyproject.toml config: `project.license`.
  - name: an old setup.py
    when: build
    cause: the package's setup does not work with this version of setuptools, packaging or Cython
    output: |
      error in demjson setup command: use_2to3 is invalid.
  - name: a distribution's odd version
    when: build
    cause: ''' is not one that Python''s packaging accepts'
    output: |
      pkg_resources.extern.packaging.version.InvalidVersion: Invalid version: '0.23ubuntu1'
  - name: a placeholder package
    when: build
    cause: is only a placeholder on PyPI
    output: |
      The 'sklearn' PyPI package is deprecated, use 'scikit-learn'
  - name: no build backend
    when: build
    cause: pip can't import the package's build backend
    output: |
      pip._vendor.pyproject_hooks._impl.BackendUnavailable: Cannot import 'hatchling.build'
  - name: an old setuptools and -e
    when: build
    cause: pip or the build backend is too old to install this project as editable
    output: |
      ERROR: Project file:///a has a 'pyproject.toml' and its build backend is missing the 'build_editable' hook.
  - name: Cython 3 and an old source
    when: build
    cause: Cython could not compile
    output: |
      Cython.Compiler.Errors.CompileError: a/b.pyx
  - name: psycopg2 from source
    when: build
    cause: a package is built from source and needs
    output: |
      Error: pg_config executable not found.
  - name: no venv package
    when: build
    cause: the image's Python can't make virtual environments
    output: |
      The virtual environment was not created successfully because ensurepip is not
  - name: pip as another user
    when: build
    cause: pip may not write where it installs
    output: |
      ERROR: Could not install packages due to an OSError: [Errno 13] Permission denied: '/.local'
  - name: a frozen conda environment
    when: build
    cause: pip did not find the file
    output: |
      ERROR: Could not install packages due to an OSError: [Errno 2] No such file or directory: '/croot/a/work'
  - name: Python without ssl
    when: build
    cause: the image's Python was built without TLS
    output: |
      Could not fetch URL https://pypi.org/simple/a/: Can't connect to HTTPS URL because the SSL module is not available.
  - name: HIP's headers under gcc
    when: build
    cause: HIP's headers were compiled without naming a platform
    output: |
      /opt/rocm/include/hip/hip_runtime.h:66:2: error: #error ("Must define exactly one of __HIP_PLATFORM_AMD__ or __HIP_PLATFORM_NVIDIA__");
  - name: a matrix instruction on another GPU
    when: build
    cause: the source uses an instruction that one of the GPU targets lacks
    output: |
      a.hip:3:9: error: '__builtin_amdgcn_mfma_f32_32x32x8f16' needs target feature mai-insts
  - name: a package runs nvcc
    when: build
    cause: a package wants CUDA's toolkit and nvcc, and did not find them
    output: |
      FileNotFoundError: [Errno 2] No such file or directory: '/usr/local/cuda/bin/nvcc'
  - name: an old nvcc
    when: build
    cause: the image's CUDA or PyTorch does not know the architecture
    output: |
      nvcc fatal   : Unsupported gpu architecture 'compute_90'
  - name: a new gcc and an old CUDA
    when: build
    cause: the image's C++ compiler is too new for its CUDA
    output: |
      host_config.h:132:2: error: #error -- unsupported GNU version! gcc versions later than 11 are not supported!
  - name: a build asks for a GPU
    when: build
    cause: the step asked for a GPU, and a build has none
    output: |
      RuntimeError: No HIP GPUs are available
  - name: vLLM with a CPU torch
    when: build
    cause: vLLM's setup found neither a ROCm nor a CUDA build of PyTorch
    output: |
      RuntimeError: Unknown runtime environment
  - name: no Python headers
    when: build
    cause: Python's header Python.h is missing
    output: |
      a.c:1:10: fatal error: Python.h: No such file or directory
  - name: an extension for an old PyTorch
    when: build
    cause: which PyTorch has removed
    output: |
      a.cu:5:10: fatal error: THC/THC.h: No such file or directory
  - name: gcc without g++
    when: build
    cause: GCC lacks its compiler
    output: |
      gcc: fatal error: cannot execute 'cc1plus': execvp: No such file or directory
  - name: an extension in C++14
    when: build
    cause: and the source is compiled as an older C++
    output: |
      torch/all.h:4:2: error: #error C++17 or later compatible compiler is required to use PyTorch.
  - name: nvcc rejects a kernel
    when: build
    cause: the compiler rejected
    output: |
      /src/a.cu(12): error: identifier "AT_CHECK" is undefined
  - name: old binutils
    when: build
    cause: the assembler does not know what the compiler gave it
    output: |
      /tmp/cc.s:10: Error: no such instruction: `vpdpbusd %ymm1,%ymm2,%ymm0'
  - name: a static library in a shared one
    when: build
    cause: code that was compiled without -fPIC is linked into a library or a relocatable program
    output: |
      /usr/bin/ld: a.o: relocation R_X86_64_32 against `.rodata' can not be used when making a shared object; recompile with -fPIC
  - name: too many GPU targets
    when: build
    cause: the program is too large for the linker's 32-bit offsets
    output: |
      ld.lld: error: a.o:(.text+0x1): relocation R_X86_64_PC32 out of range: 2147483700 is not in [-2147483648, 2147483647]
  - name: an indirect library
    when: build
    cause: a library that the program uses is left out of the link
    output: |
      /usr/bin/ld: /lib/libpthread.so.0: error adding symbols: DSO missing from command line
  - name: a pointer for a library
    when: build
    cause: the linker was given a file that it can't read
    output: |
      liba.so: file not recognized: file format not recognized
  - name: CMake without ninja
    when: build
    cause: CMake found no make or ninja to build with
    output: |
      CMake Error: CMake was unable to find a build program corresponding to "Ninja".  CMAKE_MAKE_PROGRAM is not set.
  - name: a broken compiler
    when: build
    cause: the compiler failed CMake's first test
    output: |
      CMake Error at CMakeTestCCompiler.cmake:67 (message):
        The C compiler
          "/usr/bin/cc"
        is not able to compile a simple test program.
  - name: CMake without a CUDA architecture
    when: build
    cause: CMake found no CUDA architecture to compile for
    output: |
      CMake Error at CMakeDetermineCUDACompiler.cmake:603 (message):
        Failed to detect a default CUDA architecture.
  - name: a copied build folder
    when: build
    cause: the build folder holds a CMake cache from another build
    output: |
      CMake Error: The current CMakeCache.txt directory /src/build/CMakeCache.txt is different than the directory /home/a/build where CMakeCache.txt was created.
  - name: a library is NOTFOUND
    when: build
    cause: CMake did not find a library or folder that the project uses
    output: |
      CMake Error: The following variables are used in this project, but they are set to NOTFOUND.
      NUMA_LIBRARY
  - name: an old compiler
    when: build
    cause: the compiler or CMake is too old for
    output: |
      CMake Error in CMakeLists.txt:
        Target "a" requires the language dialect "CXX20" (with compiler extensions), but CMake does not know the compile flags to use to enable it.
  - name: CMake wants CUDA
    when: build
    cause: CMake wants CUDA's toolkit, and did not find a suitable one
    output: |
      CMake Error at FindPackageHandleStandardArgs.cmake:230 (message):
        Could NOT find CUDA (missing: CUDA_TOOLKIT_ROOT_DIR)
  - name: an unknown target
    when: build
    cause: the project has no target
    output: |
      make: *** No rule to make target 'install'.  Stop.
  - name: Meson misses a library
    when: build
    cause: 'Meson stopped:'
    output: |
      ../meson.build:1:0: ERROR: Dependency "OpenBLAS" not found, tried pkgconfig
  - name: autoreconf without libtool
    when: build
    cause: autoconf lacks
    output: |
      configure.ac:9: error: possibly undefined macro: AC_PROG_LIBTOOL
  - name: a script from Windows
    when: build
    cause: a script has Windows line ends
    output: |
      ./a.sh: line 2: $'\r': command not found
  - name: a module that PyTorch removed
    when: build
    cause: which the installed version of its package lacks
    output: |
      ModuleNotFoundError: No module named 'torch._six'
  - name: NumPy 2 and an older wheel
    when: run
    cause: NumPy is missing, or is not the version that a compiled package was built for
    output: |
      ValueError: numpy.dtype size changed, may indicate binary incompatibility. Expected 96 from C header, got 88 from PyObject
  - name: torch is imported in its source
    when: run
    cause: Python found PyTorch's source folder, and not the installed package
    output: |
      ImportError: Failed to load PyTorch C extensions:
  - name: a name that a package dropped
    when: run
    cause: the module
    output: |
      ImportError: cannot import name 'cached_download' from 'huggingface_hub' (/a/__init__.py)
  - name: an alias that NumPy dropped
    when: run
    cause: has no attribute
    output: |
      AttributeError: module 'numpy' has no attribute 'float'.
  - name: conda's old libstdc++
    when: run
    cause: the libstdc++ that was loaded is too old, and lacks
    output: |
      ImportError: /opt/conda/lib/libstdc++.so.6: version `GLIBCXX_3.4.30' not found (required by /opt/rocm/lib/libamdhip64.so.6)
  - name: a wheel for a newer distribution
    when: run
    cause: which the image's library lacks
    output: |
      ImportError: /lib/x86_64-linux-gnu/libc.so.6: version `GLIBC_2.32' not found (required by a.so)
  - name: an old wheel on a new glibc
    when: run
    cause: a library asks for an executable stack, which glibc 2.41 and later refuse
    output: |
      ImportError: libamdhip64.so: cannot enable executable stack as shared object requires: Invalid argument
  - name: a late libgomp
    when: run
    cause: a library was loaded too late to get its thread-local storage
    output: |
      ImportError: libgomp.so.1: cannot allocate memory in static TLS block
  - name: a CUDA wheel without the driver
    when: run
    cause: of NVIDIA's driver could not be loaded
    output: |
      ImportError: libcuda.so.1: cannot open shared object file: No such file or directory
  - name: a wheel for another CUDA
    when: run
    cause: could not be loaded, so a package wants a CUDA that it did not find
    output: |
      ImportError: libcudart.so.11.0: cannot open shared object file: No such file or directory
  - name: OpenCV in a slim image
    when: run
    cause: could not be loaded
    output: |
      ImportError: libGL.so.1: cannot open shared object file: No such file or directory
  - name: an extension without ninja
    when: run
    cause: PyTorch needs ninja to compile an extension
    output: |
      RuntimeError: Ninja is required to load C++ extensions
  - name: Triton without gcc
    when: run
    cause: Triton or torch.compile found no C compiler
    output: |
      RuntimeError: Failed to find C compiler. Please specify via CC environment variable.
  - name: a wheel with AVX-512
    when: run
    cause: a program used an instruction that the host's processor lacks
    output: |
      Illegal instruction (core dumped)
  - name: rocBLAS on an unsupported GPU
    when: run
    cause: rocBLAS could not load its Tensile library for this GPU
    output: |
      rocBLAS error: Cannot read /opt/rocm/lib/rocblas/library/TensileLibrary.dat: Illegal seek for GPU arch : gfx1103
      Aborted (core dumped)
  - name: rocBLAS in a build
    when: build
    cause: rocBLAS could not load its Tensile library for this GPU
    output: |
      rocBLAS error: Cannot read /opt/rocm/lib/rocblas/library/TensileLibrary.dat: No such file or directory
  - name: MIOpen compiles a kernel
    when: run
    cause: a kernel could not be compiled at run time
    output: |
      MIOpen Error: hipoc_program.cpp:304: Code object build failed. Source: a.cl
  - name: MIOpen gives no reason
    when: run
    cause: MIOpen failed with
    output: |
      RuntimeError: miopenStatusInternalError
  - name: cuBLAS gives no reason
    when: run
    cause: a GPU math library failed with
    output: |
      RuntimeError: CUDA error: CUBLAS_STATUS_NOT_INITIALIZED when calling `cublasCreate(handle)`
  - name: Triton's compiler fails
    when: run
    cause: Triton or LLVM could not compile a kernel
    output: |
      RuntimeError: PassManager::run failed
  - name: flash-attention on an old GPU
    when: run
    cause: the attention kernel does not support this GPU, these inputs or this build
    output: |
      RuntimeError: FlashAttention only supports Ampere GPUs or newer.
  - name: a slot without atomics
    when: run
    cause: HIP refused the operation, most likely since the GPU's slot has no PCIe atomics
    output: |
      RuntimeError: HIP error: the operation cannot be performed in the present state
  - name: no fabric manager
    when: run
    cause: the host's NVIDIA GPUs are not ready, most likely for lack of the fabric manager
    output: |
      RuntimeError: Unexpected error from cudaGetDeviceCount(). Error 802: system not yet initialized
  - name: a container loses its GPUs
    when: run
    cause: NVIDIA's driver could not be used from the container
    output: |
      Failed to initialize NVML: Unknown Error
  - name: CUDA sees no GPU
    when: run
    cause: the program sees no GPU
    output: |
      RuntimeError: No CUDA GPUs are available
  - name: an exclusive GPU
    when: run
    cause: the GPU is busy or not available
    output: |
      RuntimeError: CUDA error: CUDA-capable device(s) is/are busy or unavailable
  - name: Docker lacks NVIDIA's runtime
    when: run
    cause: the engine could not start NVIDIA's container runtime
    output: |
      docker: Error response from daemon: unknown or invalid runtime name: nvidia.
  - name: a label out of range
    when: run
    cause: a kernel on the GPU failed an assertion or raised an exception
    output: |
      RuntimeError: CUDA error: device-side assert triggered
  - name: a GPU hangs
    when: run
    cause: the GPU hung or reported a fault
    output: |
      HW Exception by GPU node-1 (Agent handle: 0x55) reason :GPU Hang
  - name: more ranks than GPUs
    when: run
    cause: it asked for a GPU number that the container does not have
    output: |
      RuntimeError: HIP error: invalid device ordinal
  - name: a tensor stays on the CPU
    when: run
    cause: an operation was given tensors on different devices, or of different types
    output: |
      RuntimeError: Expected all tensors to be on the same device, but found at least two devices, cuda:0 and cpu!
  - name: a fork after the GPU's first use
    when: run
    cause: a forked process used the GPU after its parent had
    output: |
      RuntimeError: Cannot re-initialize CUDA in forked subprocess. To use CUDA with multiprocessing, you must use the 'spawn' start method
  - name: an older checkpoint
    when: run
    cause: torch.load refused a checkpoint that holds more than weights
    output: |
      _pickle.UnpicklingError: Weights only load failed. This file can still be loaded
  - name: a cut checkpoint
    when: run
    cause: a checkpoint is damaged, or is not of the expected format
    output: |
      RuntimeError: PytorchStreamReader failed reading zip archive: failed finding central directory
  - name: another model's checkpoint
    when: run
    cause: the checkpoint does not fit the model
    output: |
      RuntimeError: Error(s) in loading state_dict for Net:
  - name: a gated model
    when: run
    cause: the model on Hugging Face is open only to accounts with access
    output: |
      OSError: You are trying to access a gated repo.
  - name: a new model
    when: run
    cause: the installed Transformers or vLLM does not know the model's architecture
    output: |
      ValueError: The checkpoint you are trying to load has model type `qwen3` but Transformers does not recognize this architecture.
  - name: vLLM shares a GPU
    when: run
    cause: the GPU has less free memory than vLLM is set to take
    output: |
      ValueError: Free memory on device (10.1/24.0 GiB) on startup is less than desired GPU memory utilization (0.9, 21.6 GiB).
  - name: three GPUs for 32 heads
    when: run
    cause: the parallel size does not fit the model or the GPUs
    output: |
      ValueError: Total number of attention heads (32) must be divisible by tensor parallel size (3).
  - name: bfloat16 on an old GPU
    when: run
    cause: the data type or quantization is not supported on this GPU
    output: |
      ValueError: Bfloat16 is only supported on GPUs with compute capability of at least 8.0.
  - name: bitsandbytes for CUDA on ROCm
    when: run
    cause: bitsandbytes found no library for the image's GPU runtime
    output: |
      RuntimeError:
              CUDA Setup failed despite GPU being available. Please run the following command to get more information:
  - name: a tensor too large for the host
    when: run
    cause: it ran out of the host's memory
    output: |
      RuntimeError: DefaultCPUAllocator: can't allocate memory: you tried to allocate 68719476736 bytes.
  - name: a download fills the disk
    when: run
    cause: a disk that it writes to is full, or over its quota
    output: |
      OSError: [Errno 28] No space left on device
  - name: a user without a name
    when: run
    cause: the container's user has no name in /etc/passwd
    output: |
      KeyError: 'getpwuid(): uid not found: 1000'
  - name: a mistyped interface
    when: run
    cause: its ranks found no network interface to talk over
    output: |
      bootstrap.cc:45 NCCL WARN Bootstrap : no socket interface found
  - name: a distributed script without torchrun
    when: run
    cause: the program expects a process group that was not set up
    output: |
      ValueError: Error initializing torch.distributed using env:// rendezvous: environment variable RANK expected, but not set
  - name: an old script and a new launcher
    when: run
    cause: the script does not accept the launcher's --local-rank
    output: |
      train.py: error: unrecognized arguments: --local-rank=0
  - name: unused parameters
    when: run
    cause: some of the model's parameters got no gradient under DistributedDataParallel
    output: |
      RuntimeError: Expected to have finished reduction in the prior iteration before starting a new one.
  - name: a CPU build
    when: run
    cause: the image's PyTorch was built without NCCL or RCCL
    output: |
      RuntimeError: Distributed package doesn't have NCCL built in
  - name: NCCL gives no reason
    when: run
    cause: RCCL or NCCL reported a failure (
    output: |
      torch.distributed.DistBackendError: NCCL error in: NCCLUtils.hpp:275, unhandled system error (run with NCCL_DEBUG=INFO for details)
  - name: a crash
    when: run
    cause: a process crashed with a segmentation fault
    output: |
      Segmentation fault (core dumped)
  - name: a bus error
    when: run
    cause: a process ended with a bus error, most likely for lack of shared memory
    output: |
      Bus error (core dumped)
  - name: pip's first line about a conflict
    when: build
    cause: pip found no versions that satisfy all the packages together
    output: |
      ERROR: Cannot install a==1 and b==2 because these package versions have conflicting dependencies.
  - name: a release with another version inside
    when: build
    cause: pip discarded a release whose metadata gives another
    output: |
      WARNING: Discarding a: Requested a has inconsistent version: expected '1', but metadata has '2'
      ERROR: No matching distribution found for a
  - name: invalid metadata
    when: build
    cause: pip ignored a release whose metadata is not valid
    output: |
      Please use pip<24.1 if you need to use this version.
      ERROR: No matching distribution found for omegaconf==2.0.6
  - name: a private index
    when: build
    cause: the package index wants a login
    output: |
      WARNING: 401 Error, Credentials not correct for https://example.org/simple/a/
      ERROR: No matching distribution found for a
  - name: get-pip on an old Python
    when: build
    cause: the image's Python is not a version that the package supports
    output: |
      ERROR: This script does not work on Python 3.6. The minimum supported Python version is 3.9.
  - name: a local submodule
    when: build
    cause: git does not allow the transport
    output: |
      fatal: transport 'file' not allowed
  - name: a stale lock of git's
    when: build
    cause: a lock file of git's is in the way
    output: |
      fatal: Unable to create '/src/.git/index.lock': File exists.
  - name: a plain web server and --depth
    when: build
    cause: the git server can't give a shallow clone
    output: |
      fatal: dumb http transport does not support shallow capabilities
  - name: git without curl
    when: build
    cause: the image's git can't fetch over
    output: |
      fatal: Unable to find remote helper for 'https'
  - name: a package in part
    when: build
    cause: names a file or folder that is missing
    output: |
      CMake Error in CMakeLists.txt:
        Imported target "hip::device" includes non-existent path
          "/opt/rocm/hip/include"
  - name: a missing imported target
    when: build
    cause: the CMake project links to a target that no package has defined
    output: |
      CMake Error at CMakeLists.txt:9 (target_link_libraries):
        Target "a" links to:
          hip::host
        but the target was not found.
  - name: FetchContent without git
    when: build
    cause: CMake needs git to fetch a dependency, and the image has none
    output: |
      CMake Error at ExternalProject.cmake:2666 (message):
        error: could not find git for clone of fmt-populate
  - name: FetchContent fails
    when: build
    cause: CMake could not fetch a dependency
    output: |2
        Failed to clone repository: 'https://example.org/fmt.git'
  - name: a build in the source
    when: build
    cause: the project refuses to be built in its source folder
    output: |
      CMake Error at CMakeLists.txt:4 (message):
        In-source builds are not allowed.
  - name: CMake misses Python's headers
    when: build
    cause: CMake did not find a suitable
    output: |
      CMake Error at FindPackageHandleStandardArgs.cmake:230 (message):
        Could NOT find Python3 (missing: Python3_INCLUDE_DIRS Development)
  - name: CMake misses a tool
    when: build
    cause: CMake did not find a suitable
    output: |
      CMake Error at FindPackageHandleStandardArgs.cmake:230 (message):
        Could NOT find PkgConfig (missing: PKG_CONFIG_EXECUTABLE)
  - name: PyTorch without build_amd.py
    when: build
    cause: PyTorch's source was not converted to HIP
    output: |
      CMake Error: File /src/c10/hip/impl/hip_cmake_macros.h.in does not exist.
  - name: a source for ROCm 5
    when: build
    cause: which this ROCm no longer has
    output: |
      a.hip:9:20: error: no member named 'gcnArch' in 'hipDeviceProp_tR0600'
  - name: a kernel for a larger GPU
    when: build
    cause: a kernel needs more on-chip shared memory than one of the GPU targets has
    output: |
      error: local memory (81920) exceeds limit (65536) in function 'tile'
  - name: no libc6-dev
    when: build
    cause: the linker found no start-up file
    output: |
      /usr/bin/ld: cannot find crt1.o: No such file or directory
  - name: conda's PyTorch and a new MKL
    when: run
    cause: PyTorch needs a symbol that the installed MKL no longer has
    output: |
      ImportError: /opt/conda/lib/libtorch_cpu.so: undefined symbol: iJIT_NotifyEvent
  - name: an old package and protobuf 4
    when: run
    cause: a package's generated code is too old for the installed protobuf
    output: |
      TypeError: Descriptors cannot be created directly.
  - name: a new annotation on Python 3.9
    when: run
    cause: the code uses a type annotation that is most likely too new for this Python
    output: |
      TypeError: unsupported operand type(s) for |: 'type' and 'NoneType'
  - name: no locale
    when: run
    cause: Python read non-ASCII text as ASCII
    output: |
      UnicodeDecodeError: 'ascii' codec can't decode byte 0xe2 in position 9: ordinal not in range(128)
  - name: two OpenMP runtimes
    when: run
    cause: two copies of the OpenMP runtime were loaded
    output: |
      OMP: Error #15: Initializing libiomp5.so, but found libomp.so already initialized.
  - name: a cut library
    when: run
    cause: is damaged, or is for another processor
    output: |
      ImportError: /a/libtorch_hip.so: file too short
  - name: a cache under the root folder
    when: run
    cause: Python may not use
    output: |
      PermissionError: [Errno 13] Permission denied: '/.cache'
  - name: no memory for scratch
    when: run
    cause: ROCm could not get the resources for a kernel, most likely for lack of GPU memory
    output: |
      :0:rocdevice.cpp :2875: Callback: Queue 0x7f Aborting with error : HSA_STATUS_ERROR_OUT_OF_RESOURCES: The runtime failed to allocate the necessary resources. Code: 0x1008 Available Free mem : 0 MB
  - name: a driver in a bad state
    when: run
    cause: the driver refused to open /dev/kfd (
    output: |
      Unable to open /dev/kfd read-write: Invalid argument
  - name: a host without a network
    when: run
    cause: a model is not in the cache, and could not be fetched from Hugging Face
    output: |
      OSError: We couldn't connect to 'https://huggingface.co' to load this file
  - name: a second cuDNN
    when: run
    cause: the cuDNN that the program needs is missing, or another version hides it
    output: |
      RuntimeError: cuDNN version incompatibility: PyTorch was compiled against (9, 1, 0) but found runtime version (8, 9, 2).
  - name: Triton without libcuda
    when: run
    cause: Triton did not find NVIDIA's driver library
    output: |
      AssertionError: libcuda.so cannot found!
  - name: shapes that don't fit
    when: run
    cause: an operation was given tensors whose shapes or types don't fit
    output: |
      RuntimeError: mat1 and mat2 shapes cannot be multiplied (4x8 and 16x2)
  - name: half precision on the CPU
    when: run
    cause: PyTorch has no kernel for
    output: |
      RuntimeError: "addmm_impl_cpu_" not implemented for 'Half'
  - name: mpirun as root
    when: run
    cause: mpirun refused to start the processes
    output: |
      mpirun has detected an attempt to run as root.
  - name: GPUs without peer access
    when: run
    cause: two of the GPUs can't reach each other's memory
    output: |
      NCCL WARN Cuda failure 'peer access is not supported between these two devices'
  - name: the wrong interface
    when: run
    cause: its ranks could not reach each other over the network
    output: |
      misc/socket.cc:467 NCCL WARN socketStartConnect: Connect to 172.17.0.1<40001> failed : Software caused connection abort
  - name: HIP refuses an argument
    when: run
    cause: the GPU's runtime reported "
    output: |
      RuntimeError: HIP error: invalid argument
  - name: a worker dies
    when: run
    cause: a data loader's worker ended unexpectedly
    output: |
      RuntimeError: DataLoader worker (pid(s) 41) exited unexpectedly
  - name: the GPUs can't be counted
    when: run
    cause: the GPU's runtime could not list the GPUs
    output: |
      RuntimeError: Unexpected error from cudaGetDeviceCount(). Error 304: OS call failed
  - name: too long a context
    when: run
    cause: the length that vLLM was given is more than the model allows
    output: |
      ValueError: User-specified max_model_len (8192) is greater than the derived max_model_len (max_position_embeddings=4096)
  - name: an extension that did not load
    when: run
    cause: PyTorch has no operator
    output: |
      AttributeError: '_OpNamespace' '_C' object has no attribute 'rms_norm'
