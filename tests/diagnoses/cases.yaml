# Each case is what one failed step printed, and what its diagnosis must then say.
#   run:      a command that makes the real tool fail, in an empty folder on the lab's desktop
#   inImage:  the same, as root in a container of lab/python:12 that all such cases share, in their order
#   quoted:   the text itself, for what the lab can't provoke
#   when:     'run' if a run or a launch printed it
#   cause:    a part of the summary. Left out, no rule may match.
#   shows:    a part of the line that the excerpt is about
#   healthy:  the output may hold no error line either
cases:
  # Memory. The processes kill themselves, with the signal that the kernel would send.
  - name: gcc's compiler is killed
    run: touch a.c && gcc -wrapper 'sh,-c,kill -9 $$' -c a.c
    cause: a process was killed, most likely for lack of memory
    shows: Killed signal terminated program
  - name: a program that clang runs is killed
    run: printf '#!/bin/sh\nkill -9 $$\n' >ld && chmod +x ld && touch a.o && clang-19 --ld-path=./ld a.o
    cause: a process was killed
    shows: 'unable to execute command: Killed'
  - name: a shell's command is killed
    run: sh -c 'sh -c "kill -9 \$\$"; exit 1'
    cause: a process was killed
    shows: Killed
  - name: make's command is killed
    run: printf 'all:\n\t@kill -9 $$$$\n' >Makefile && make
    cause: a process was killed
    shows: '] Killed'
  - name: Python is refused memory
    run: ulimit -v 500000 && python3 -c 'bytearray(1 << 30)'
    cause: a process ran out of memory
    shows: MemoryError
  - name: the builder's verdict on a killed step
    quoted: exit code 137
    cause: its command was killed, most likely for lack of memory
    shows: exit code 137

  # Disk and engine
  - name: a full disk, which the compiler reports as its own error
    run: echo 'int a;' >a.c && gcc -S a.c -o /dev/full
    cause: the disk where the engine stores images is full
    shows: No space left on device
  - name: a layer that does not fit
    quoted: 'failed to register layer: write /opt/rocm/lib/librocblas.so.4: no space left on device'
    cause: the disk where the engine stores images is full
    shows: failed to register layer
  - name: a layer that fails without a reason
    quoted: 'failed to register layer: Error processing tar file(exit status 1):'
    cause: could not unpack a layer
    shows: failed to register layer
  - name: a layer that fails for another reason than space
    quoted: 'failed to register layer: unshare: operation not permitted'
    shows: operation not permitted
  - name: Docker without buildx is given its flag
    quoted: |
      unknown flag: --progress
      See 'docker build --help'.
    cause: no working buildx plugin
    shows: unknown flag
  - name: Docker without buildx is asked for BuildKit
    quoted: 'ERROR: BuildKit is enabled but the buildx component is missing or broken.'
    cause: no working buildx plugin
    shows: buildx component
  - name: Docker as a snap
    quoted: 'unable to prepare context: unable to evaluate symlinks in Dockerfile path: lstat /var/lib/snapd/void/Dockerfile: no such file or directory'
    cause: Docker on the host is a snap
    shows: snapd/void
  - name: the daemon goes away
    quoted: 'ERROR: failed to solve: rpc error: code = Canceled desc = grpc: the client connection is closing'
    cause: lost its connection to the daemon
    shows: connection is closing
  - name: clipped output
    quoted: |
      [211/940] Building CXX object a.o
      [output clipped, log limit 2MiB reached]
    cause: BuildKit dropped a part of its output
    shows: output clipped
  - name: an error is likelier than the clipping before it
    quoted: |
      [output clipped, log limit 200KiB/s reached]
      RuntimeError: no kernel was generated
    shows: no kernel was generated

  # Registries. Where a pull would try again for seconds, a search sends the same first request once.
  - name: a registry's rate limit
    quoted: 'Error response from daemon: toomanyrequests: You have reached your pull rate limit.'
    cause: the registry is limiting how much this host may pull
    shows: toomanyrequests
  - name: a rate limit without a message
    quoted: 'Error response from daemon: error parsing HTTP 429 response body: unexpected end of JSON input: ""'
    cause: the registry is limiting how much this host may pull
    shows: "429"
  - name: a registry refuses
    run: podman pull 127.0.0.1:22252/403/x
    cause: the registry refuses this host
    shows: "403"
  - name: no subordinate ids
    quoted: 'Error: writing blob: adding layer with blob "sha256:d8": processing tar file(potentially insufficient UIDs or GIDs available in user namespace (requested 0:42 for /etc/gshadow): Check /etc/subuid and /etc/subgid if configured locally and run podman-system-migrate: lchown /etc/gshadow: invalid argument): exit status 1'
    cause: too few subordinate ids
    shows: insufficient UIDs
  - name: no such image
    run: podman pull --tls-verify=false 127.0.0.1:22250/none:1
    cause: the registry has no such image
    shows: manifest unknown
  - name: a registry's name is unknown
    run: podman search registry.invalid/none
    cause: could not look up a server's name
    shows: 'dial tcp: lookup'
  - name: a registry refuses the connection
    run: podman search 127.0.0.1:1/none
    cause: the host could not reach the registry
    shows: connection refused
  - name: a registry does not answer
    quoted: 'Error response from daemon: Get "https://registry.invalid/v2/": net/http: request canceled while waiting for connection (Client.Timeout exceeded while awaiting headers)'
    cause: the host could not reach the registry
    shows: Client.Timeout
  - name: a registry without TLS
    run: podman search --tls-verify=true 127.0.0.1:22250/none
    cause: no certificate that the engine trusts
    shows: HTTP response to HTTPS client

  # The network
  - name: apt can't look up its mirror, and then blames a package
    inImage: |
      echo 'deb http://mirror.invalid/debian ./' >list && mkdir -p lists/partial
      set -- -o Dir::Etc::SourceList=$PWD/list -o Dir::State::Lists=$PWD/lists -o Acquire::Retries=0 -o APT::Sandbox::User=root
      apt-get "$@" update; apt-get "$@" install htop
    cause: the host could not look up a server's name
    shows: mirror.invalid
  - name: pip can't look up its index, and then blames a package
    inImage: pip download --retries 1 -i https://index.invalid/simple rich
    cause: the host could not look up a server's name
    shows: Retrying
  - name: git can't look up a server
    run: git clone https://git.invalid/ops
    cause: the host could not look up a server's name
    shows: Could not resolve host
  - name: a step has no network
    run: unshare -rn git clone git://127.0.0.1:22218/ops
    cause: the build could not reach a server
    shows: Network is unreachable
  - name: nothing listens on a server's port
    run: git clone http://127.0.0.1:1/ops
    cause: a server did not accept the build's connection
    shows: Failed to connect
  - name: an index has a certificate of its own making
    inImage: |
      openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=lab -keyout key -out cert 2>/dev/null
      python3 - <<'PYTHON'
      import http.server, ssl, subprocess, threading
      server = http.server.HTTPServer(("127.0.0.1", 0), http.server.BaseHTTPRequestHandler)
      context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
      context.load_cert_chain("cert", "key")
      server.socket = context.wrap_socket(server.socket, server_side=True)
      threading.Thread(target=server.serve_forever, daemon=True).start()
      subprocess.run(["pip", "download", "--retries=0", "-i", f"https://127.0.0.1:{server.server_port}", "rich"])
      PYTHON
    cause: the image does not trust a server's TLS certificate
    shows: CERTIFICATE_VERIFY_FAILED
  # Without its start, Podman's verdict counts as output, and so has a line to show.
  - name: a download that is not there
    run: printf 'FROM scratch\nADD http://127.0.0.1:22280/none.tar.gz /\n' >Dockerfile && podman build -q . 2>&1 | sed 's/^Error. building at STEP "[^"]*". //'
    cause: the server answered the download with status 404
    shows: '404'

  # git
  - name: a private repository
    run: GIT_TERMINAL_PROMPT=0 git clone http://127.0.0.1:22280/private/ops
    cause: a repository wants a login
    shows: could not read Username
  - name: no such repository
    run: git clone git://127.0.0.1:22218/none
    cause: the server has no such repository
    shows: not exported
  - name: no such commit
    run: git init -q -b main && git fetch git://127.0.0.1:22218/ops aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
    cause: the repository has no such commit
    shows: not our ref
  - name: no such branch to clone
    run: git clone -b mian git://127.0.0.1:22218/ops
    cause: the repository has no branch or tag mian.
    shows: Remote branch mian
  - name: no such ref to fetch
    run: git init -q -b main && git fetch git://127.0.0.1:22218/ops v9.9
    cause: the repository has no branch or tag v9.9.
    shows: find remote ref
  - name: no such branch to check out
    run: git init -q -b main && git checkout mian
    cause: git knows no branch, tag, commit or path mian.
    shows: pathspec
  - name: a submodule's folder is empty
    run: |
      git clone -q git://127.0.0.1:22218/ops .
      printf 'cmake_minimum_required(VERSION 3.16)\nproject(a NONE)\nadd_subdirectory(lab_ops/tiles)\n' >CMakeLists.txt && cmake -B b
    cause: most likely a submodule
    shows: does not contain a CMakeLists.txt
  - name: PyTorch misses its submodules
    quoted: |
      Could not find any of CMakeLists.txt, Makefile, setup.py, LICENSE, LICENSE.md, LICENSE.txt in /src/third_party/gloo
      Did you run 'git submodule update --init --recursive'?
    cause: most likely a submodule
    shows: Did you run
  - name: a patch for another version
    run: echo new >a.c && printf -- '--- a/a.c\n+++ b/a.c\n@@ -1 +1 @@\n-old\n+mine\n' | git apply
    cause: the patch does not fit a.c:1
    shows: patch failed

  # apt
  - name: a mistyped package
    inImage: apt-get install -y hotp
    cause: no package hotp
    shows: Unable to locate package
  - name: a repository whose large files are on no server
    quoted: 'error: the Git LFS files of git://example.org/ops could not be fetched'
    cause: the files that git://example.org/ops keeps in Git LFS
    shows: could not be fetched
  - name: a base without apt
    run: PATH=/none /bin/sh -c 'apt-get update'
    cause: the base has no apt
    shows: 'apt-get: not found'

  # pip and Python
  - name: ROCm's PyTorch was swapped
    quoted: 'error: torch 2.10.0+rocm7.2.4 for ROCm was swapped for 2.9.0'
    cause: a step swapped ROCm's torch 2.10.0+rocm7.2.4 for 2.9.0
    shows: was swapped
  - name: a package wants another PyTorch
    inImage: echo torch==2.10.0 >held && pip download --no-index -c held torch==2.9.0
    cause: a package wants another torch than the one for ROCm
    shows: (constraint) torch==2.10.0
  - name: requirements that conflict
    inImage: echo rich==2 >held && pip download --no-index -c held rich==1
    cause: no versions that satisfy all the packages together
    shows: ResolutionImpossible
  - name: no such package
    inImage: pip download --no-index nothing
    cause: no version of nothing
    shows: No matching distribution
  - name: an index without TLS is passed over
    inImage: pip download -i http://index.invalid/simple rich
    cause: pip ignored the index at index.invalid
    shows: not a trusted or secure host
  - name: a package for a newer Python
    inImage: |
      mkdir a-1.dist-info && printf 'Metadata-Version: 2.1\nName: a\nVersion: 1\nRequires-Python: >=3.99\n' >a-1.dist-info/METADATA
      echo 'Wheel-Version: 1.0' >a-1.dist-info/WHEEL && python3 -m zipfile -c a-1-py3-none-any.whl a-1.dist-info
      pip download --no-index -d out ./a-1-py3-none-any.whl
    cause: the package a needs Python >=3.99, and the image has 3.11
    shows: requires a different Python
  - name: a wheel for another Python
    inImage: touch a-1-cp27-cp27m-linux_x86_64.whl && pip download --no-index ./*.whl
    cause: the wheel a-1-cp27-cp27m-linux_x86_64.whl is for another Python
    shows: not a supported wheel
  - name: the distribution's Python
    inImage: pip install --no-index rich
    cause: pip may not install into the distribution's own Python
    shows: externally-managed-environment
  - name: a package without a list of its files
    inImage: |
      info=/usr/local/lib/python3.11/dist-packages/owned-1.dist-info
      mkdir -p $info && printf 'Metadata-Version: 2.1\nName: owned\nVersion: 1\n' >$info/METADATA && echo debian >$info/INSTALLER
      pip uninstall -y --break-system-packages owned
    cause: pip can't replace a package that the distribution installed
    shows: RECORD file not found
  - name: a download with another hash
    inImage: |
      touch a-1-py3-none-any.whl && printf './a-1-py3-none-any.whl --hash=sha256:%064d\n' 0 >wanted
      pip download --no-index -d out -r wanted
    cause: does not have the hash that pip expects
    shows: DO NOT MATCH THE HASHES
  - name: not a Python project
    inImage: pip download --no-index .
    cause: the source has no setup.py or pyproject.toml
    shows: is not installable
  - name: a missing module
    run: python3 -c 'import lab_missing_helper'
    cause: Python has no module lab_missing_helper
    shows: ModuleNotFoundError

  # ROCm
  - name: a target that the compiler does not know
    run: touch a.hip && clang-19 -x hip --offload-arch=gfx9999 -nogpuinc -nogpulib -c a.hip
    cause: does not know the target gfx9999
    shows: gfx9999
  - name: no GPU targets
    quoted: |
      CMake Warning (dev) at /opt/rocm/lib/cmake/hip/hip-config-amd.cmake:98 (message):
         GPU_TARGETS was not set, and system GPU detection was unsuccsesful.

         The amdgpu-arch tool failed:
         Error: 'Failed to get device count'
         Output: ''
    cause: CMake was given no GPU targets
    shows: GPU_TARGETS was not set
  - name: no trace decoder
    quoted: "[rocprofv3] Fatal error: rocprof-trace-decoder library path not found in ['/opt/rocm/lib']"
    cause: rocprofv3 has no decoder for thread traces
    shows: library path not found

  # Compilers
  - name: a missing header
    run: echo '#include <numa_x.h>' >a.c && gcc -c a.c
    cause: the header numa_x.h is missing
    shows: 'fatal error: numa_x.h'
  - name: a missing header, as clang says it
    run: echo '#include <lab/none.h>' >a.c && clang-19 -c a.c
    cause: the header lab/none.h is missing
    shows: file not found
  - name: gcc rejects a file under ninja
    run: |
      printf '\nint a = tile;\n' >a.cpp
      printf 'rule cc\n command = g++ -c $in\nbuild a.o: cc %s/a.cpp\n' "$PWD" >build.ninja && ninja
    cause: 'the compiler rejected a.cpp, line 2: '
    shows: was not declared
  - name: clang rejects a kernel
    run: echo 'int a = tile;' >a.hip && clang-19 -x hip --offload-arch=gfx90a -nogpuinc -nogpulib -c a.hip
    cause: "the compiler rejected a.hip, line 1: use of undeclared identifier 'tile'."
    shows: 'a.hip:1:9: error'
  - name: a probe's failure is not the cause
    run: echo '#include <mpe_x.h>' >_configtest.c; gcc -c _configtest.c; echo 'int a = ;' >a.c && gcc -c a.c
    cause: the compiler rejected a.c, line 1
    shows: expected expression
  - name: gcc makes a warning an error
    run: echo 'void f(void) { int a; }' >a.c && gcc -Wall -Werror -c a.c
    cause: the warning unused-variable in a.c, line 1, counts as an error
    shows: -Werror=unused-variable
  - name: clang makes a warning an error
    run: echo 'void f(void) { int a; }' >a.c && clang-19 -Wall -Werror -c a.c
    cause: the warning unused-variable in a.c, line 1, counts as an error
    shows: -Werror,-Wunused-variable
  - name: gcc crashes
    run: ulimit -c 0 && touch a.c && gcc -wrapper 'sh,-c,kill -SEGV $$' -c a.c
    cause: the compiler crashed
    shows: internal compiler error
  - name: clang crashes
    run: |
      ulimit -c 0 && echo '#pragma clang __debug crash' >a.c
      LLVM_DISABLE_SYMBOLIZATION=1 clang-19 -fno-crash-diagnostics -c a.c
    cause: the compiler crashed
    shows: PLEASE submit a bug report

  # Linkers and the loader. The lab has no lld.
  - name: ld misses a library
    run: ld -lnuma_x
    cause: the linker found no library libnuma_x.
    shows: cannot find -lnuma_x
  - name: lld misses a library
    quoted: 'ld.lld: error: unable to find library -lnuma_x'
    cause: the linker found no library libnuma_x.
    shows: unable to find library
  - name: ld misses a symbol
    run: echo 'int tile(int); int main() { return tile(1); }' >a.cpp && g++ a.cpp
    cause: the linker found no definition of tile(int).
    shows: undefined reference
  - name: lld misses a symbol
    quoted: |
      ld.lld: error: undefined symbol: tile(int)
      >>> referenced by a.cpp
    cause: the linker found no definition of tile(int).
    shows: undefined symbol
  - name: ld finds a symbol twice
    run: echo 'int tile = 1;' >a.c && gcc -c a.c && ld a.o a.o
    cause: more than one definition of tile.
    shows: multiple definition
  - name: lld finds a symbol twice
    quoted: |
      ld.lld: error: duplicate symbol: tile
      >>> defined at a.c
    cause: more than one definition of tile.
    shows: duplicate symbol
  - name: a library that is not installed
    run: python3 -c 'import ctypes; ctypes.CDLL("libnuma_x.so.1")'
    cause: the library libnuma_x.so.1 could not be loaded
    shows: cannot open shared object file
  - name: an extension for another library
    run: echo 'extern int tile; int *a = &tile;' >ops.c && gcc -shared -fPIC ops.c -o ops.so && python3 -c 'import ops'
    cause: the file ops.so needs a symbol
    shows: 'undefined symbol: tile'

  # CMake and configure
  - name: CMake is too old
    run: echo 'cmake_minimum_required(VERSION 99.1)' >CMakeLists.txt && cmake -B b
    cause: the source needs CMake 99.1, and the image has
    shows: or higher is required
  - name: CMake is too new
    quoted: |
      CMake Error at CMakeLists.txt:1 (cmake_minimum_required):
        Compatibility with CMake < 3.5 has been removed from CMake.
    cause: written for a CMake before 3.5
    shows: has been removed
  - name: CMake has no compiler
    run: printf 'cmake_minimum_required(VERSION 3.16)\nproject(a CXX)\n' >CMakeLists.txt && cmake -B b -DCMAKE_CXX_COMPILER=none++
    cause: CMake found no compiler for CXX.
    shows: CMAKE_CXX_COMPILER
  - name: CXX names no compiler
    run: printf 'cmake_minimum_required(VERSION 3.16)\nproject(a CXX)\n' >CMakeLists.txt && CXX=none++ cmake -B b
    cause: CMake found no compiler for CXX.
    shows: environment variable
  - name: a package in module mode, after one that is optional
    run: |
      printf 'include(FindPackageHandleStandardArgs)\nfind_package_handle_standard_args(${CMAKE_FIND_PACKAGE_NAME} DEFAULT_MSG LIBRARY)\n' |
        tee FindExtra.cmake >FindTiles.cmake
      printf 'cmake_minimum_required(VERSION 3.16)\nproject(a NONE)\nfind_package(Extra)\nfind_package(Tiles REQUIRED)\n' >CMakeLists.txt
      cmake -B b -DCMAKE_MODULE_PATH=$PWD
    cause: CMake did not find a suitable Tiles.
    shows: Could NOT find Tiles
  - name: a package in config mode, after one that is optional
    run: printf 'cmake_minimum_required(VERSION 3.16)\nproject(a NONE)\nfind_package(Extra)\nfind_package(Tiles REQUIRED)\n' >CMakeLists.txt && cmake -B b
    cause: CMake did not find a suitable package Tiles.
    shows: FindTiles.cmake
  - name: a package that refuses itself
    run: |
      echo 'set(Tiles_FOUND FALSE)' >TilesConfig.cmake
      printf 'cmake_minimum_required(VERSION 3.16)\nproject(a NONE)\nfind_package(Tiles REQUIRED)\n' >CMakeLists.txt && cmake -B b -DTiles_DIR=$PWD
    cause: CMake did not find the package that CMakeLists.txt, line 3, asks for
    shows: CMake Error at
  - name: a module that pkg-config does not have
    run: printf 'cmake_minimum_required(VERSION 3.16)\nproject(a NONE)\nfind_package(PkgConfig)\npkg_check_modules(A REQUIRED numa_x)\n' >CMakeLists.txt && cmake -B b
    cause: pkg-config did not find a package
    shows: not found
  - name: not a CMake project
    run: cmake -S . -B b
    cause: the source has no CMakeLists.txt
    shows: does not appear to contain
  - name: a project's own CMake error, under Python's wrapping
    run: |
      printf 'cmake_minimum_required(VERSION 3.16)\nproject(a NONE)\nmessage(FATAL_ERROR "Choose a backend")\n' >CMakeLists.txt
      python3 -c 'import subprocess; subprocess.check_call(["cmake", "-B", "b"])'
    cause: CMake stopped at CMakeLists.txt, line 3
    shows: CMake Error at
  - name: Open MPI's configure is given an unknown option
    run: |
      busybox wget -q http://127.0.0.1:22280/openmpi-4.1.4.tar.xz
      tar -xf *.xz --strip-components=1 --occurrence openmpi-4.1.4/configure && ./configure --rocm
    cause: 'configure stopped: unrecognized option'
    shows: 'configure: error'

  # Commands
  - name: a shell misses a command
    run: sh -c nosuchtool
    cause: the image has no command nosuchtool.
    shows: not found
  - name: make has no rule
    run: 'echo "all: tiles.o" >Makefile && make'
    cause: the build needs the file tiles.o
    shows: No rule to make target
  - name: an ignored error of git's comes just before Python's
    run: git init -q -b main; git checkout none; python3 -c 'import lab_missing_helper'
    cause: Python has no module lab_missing_helper
    shows: ModuleNotFoundError
  - name: make misses a command
    run: printf 'all:\n\tnosuchtool\n' >Makefile && make
    cause: the image has no command nosuchtool.
    shows: 'make: nosuchtool'

  # Mistakes in a step's own commands
  - name: tar is given a web page
    run: echo '<html>' >a.tgz && tar -xzf a.tgz
    cause: an archive is damaged, or is not of the expected format
  - name: a clone into a full folder
    run: mkdir a && touch a/b && git clone git://127.0.0.1:22218/ops a
    cause: which already holds files
  - name: a missing requirements file
    inImage: pip download --no-index -r none.txt
    cause: pip could not open the requirements file
  - name: a requirement with one equals sign
    inImage: pip download --no-index rich=1
    cause: pip can't read the requirement
  - name: an unknown option of pip's
    inImage: pip download --lab
    cause: pip does not know the option
  - name: clang without HIP
    run: touch a.hip && clang-19 -x hip --offload-arch=gfx90a --rocm-path=/none -nogpulib -c a.hip
    cause: the build did not find ROCm's HIP runtime or its compiler
  - name: gcc misses a CUDA header
    run: echo '#include <cuda_none.h>' >a.c && gcc -c a.c
    cause: so it is CUDA code that was not converted to HIP, or CUDA's toolkit is missing
  - name: gcc is given a GPU target
    run: touch a.cpp && g++ --offload-arch=gfx90a -c a.cpp
    cause: GCC was given HIP's options, which only ROCm's compiler knows
  - name: an unknown option of gcc's
    run: touch a.c && LC_ALL=C gcc -fnone -c a.c
    cause: the compiler does not know the option
  - name: an unknown command
    run: printf 'cmake_minimum_required(VERSION 3.16)\nproject(a NONE)\ntile()\n' >CMakeLists.txt && cmake -B b
    cause: CMake does not know the command
  - name: a missing source file
    run: printf 'cmake_minimum_required(VERSION 3.16)\nproject(a NONE)\nadd_subdirectory(none)\n' >CMakeLists.txt && cmake -B b
    cause: a file or folder that the CMake project names is missing
  - name: make in an empty folder
    run: make
    cause: the folder has no Makefile, build.ninja or CMake cache
  - name: spaces in a Makefile
    run: printf 'all:\n  true\n' >Makefile && make
    cause: make can't read a line of the Makefile
  - name: bash's words under sh
    run: sh -c 'source ./none'
    cause: a command that needs bash was run by sh
  - name: a script without its execute bit
    run: touch a.sh && sh -c ./a.sh
    cause: the step may not run or write
  - name: a missing folder
    run: sh -c 'cd none'
    cause: there is no folder
  - name: a wrong checksum
    run: touch a && printf '%064d  a\n' 0 | sha256sum -c
    cause: a download does not have the checksum that the build expects
  - name: a reset to an unknown revision
    run: git init -q -b main && git reset --hard v9
    cause: git knows no revision
  - name: a mistyped generator
    run: cmake -G Ninya .
    cause: CMake has no generator
  - name: a missing source
    run: gcc -c none.c
    cause: the compiler or linker was given the file
  - name: setup.py reads a missing file
    run: python3 -c 'open("README.md")'
    cause: Python did not find the file or command
  - name: a copy of a missing file
    run: cp none b
    cause: does not exist

  # Errors that no rule knows
  - name: a setup.py raises its own error, under pip's wrapping
    inImage: echo 'raise RuntimeError("no backend chosen")' >setup.py && pip download --no-index --no-build-isolation .
    shows: 'RuntimeError: no backend chosen'
  - name: a script's own error, after git was asked for a version
    run: |
      printf 'all:\n\t-@git describe\n\t@echo "Error: the table is empty"; false\n' >Makefile && make
    shows: the table is empty

  # Successes that mention errors
  - name: -Werror and files called error
    run: |
      echo 'int a;' >error.c && printf 'all:\n\tgcc -Werror -Werror=format -Wno-error=unused -c error.c -o error.o\n' >Makefile && make
    healthy: true
  - name: gcc's warning quotes source that prints errors
    run: |
      echo 'int puts(const char*); void f(void) { int a; puts("write error: No space left on device"); }' >a.c && gcc -Wall -c a.c
    healthy: true
  - name: clang's warning quotes an error
    run: |
      echo '#warning this will be an error: use tile()' >a.c && clang-19 -c a.c
    healthy: true
  - name: CMake's probes fail, and optional packages are missing
    run: |
      printf 'include(FindPackageHandleStandardArgs)\nfind_package_handle_standard_args(Extra DEFAULT_MSG LIBRARY)\n' >FindExtra.cmake
      printf '%s\n' 'cmake_minimum_required(VERSION 3.16)' 'project(a C)' 'include(CheckCCompilerFlag)' \
        'check_c_compiler_flag(-Werror=none HAS_ERROR_FLAG)' 'find_package(Extra)' 'find_package(Tiles)' >CMakeLists.txt
      cmake -G Ninja -B b -DCMAKE_MODULE_PATH=$PWD
    healthy: true
  - name: make ignores an error
    run: printf 'all:\n\t-false\n' >Makefile && make
    healthy: true
  - name: tests with errors in their names
    run: |
      printf 'import unittest\nclass ValueErrorTest(unittest.TestCase):\n def test_fatal_error(self): pass\n' >test_error.py
      python3 -m unittest -v
    healthy: true
  - name: git lists a commit about an error
    run: git init -q -b main && touch error.h && git add . && git -c user.name=Lab -c user.email=lab@example.invalid commit -m 'Report 0 errors'
    healthy: true
  - name: apt lists a package called error
    inImage: apt-get install -y libgpg-error0
    healthy: true
  - name: pip's notice about its resolver
    inImage: |
      site=/usr/local/lib/python3.11/dist-packages
      mkdir -p $site/user-1.dist-info a-1.dist-info
      printf 'Metadata-Version: 2.1\nName: user\nVersion: 1\nRequires-Dist: a>1\n' >$site/user-1.dist-info/METADATA
      printf 'Metadata-Version: 2.1\nName: a\nVersion: 1\n' >a-1.dist-info/METADATA && touch a-1.dist-info/RECORD
      echo 'Wheel-Version: 1.0' >a-1.dist-info/WHEEL && python3 -m zipfile -c a-1-py3-none-any.whl a-1.dist-info
      pip install --no-index --break-system-packages ./a-1-py3-none-any.whl
    healthy: true

  # A real build provokes this one in LabJob.
  - name: an engine without a network
    quoted: network bridge not found
    cause: the engine has no network of its own

  # GPUs in containers
  - name: a user outside the device's group opens it
    when: run
    quoted: 'Unable to open /dev/kfd read-write: Permission denied'
    cause: may not open /dev/kfd
    shows: 'Permission denied'
  - name: a container has no GPU
    when: run
    quoted: 'Unable to open /dev/kfd read-write: No such file or directory'
    cause: has no /dev/kfd
    shows: 'No such file or directory'
  - name: a host has no driver
    when: run
    quoted: 'ROCk module is NOT loaded, possibly no GPU devices'
    cause: driver is not loaded
    shows: 'ROCk module is NOT loaded, pos'
  - name: Docker is given a device that is gone
    when: run
    quoted: 'docker: Error response from daemon: error gathering device information while adding custom device "/dev/kfd": no such file or directory.'
    cause: is not on the host
    shows: 'no such file or directory.'
  - name: a group goes by name
    when: run
    quoted: 'docker: Error response from daemon: Unable to find group render: no matching entries in group file.'
    cause: has no group render
    shows: 'no matching entries in group f'
  - name: a rootless container lacks a render node
    when: run
    quoted: 'Call returned HSA_STATUS_ERROR_OUT_OF_RESOURCES: The runtime failed to allocate the necessary resources.'
    cause: could not start on the GPUs
    shows: 'The runtime failed to allocate'
  - name: SELinux refuses a mapping
    when: run
    quoted: 'Memory critical error by agent node-0 (Agent handle: 0x55d1) on address 0x7f10. Reason: Memory in use.'
    cause: SELinux
    shows: 'Memory in use.'
  - name: two variables hide every GPU
    when: run
    quoted: 'RuntimeError: No HIP GPUs are available'
    cause: HIP sees no GPU
    shows: 'No HIP GPUs are available'
  - name: vLLM refuses a variable
    when: run
    quoted: 'RuntimeError: Please use HIP_VISIBLE_DEVICES instead of ROCR_VISIBLE_DEVICES'
    cause: refuses ROCR_VISIBLE_DEVICES
    shows: 'Please use HIP_VISIBLE_DEVICES'
  - name: a kernel is for another GPU
    when: run
    quoted: 'RuntimeError: HIP error: invalid device function'
    cause: no code for this GPU
    shows: 'invalid device function'
  - name: the driver is too old
    when: run
    quoted: 'Error: Incompatible kernel and userspace, Vega 20 disabled. Upgrade amdgpu.'
    cause: driver is older
    shows: 'Incompatible kernel and usersp'
  - name: torch is NVIDIA's
    when: run
    quoted: 'RuntimeError: Found no NVIDIA driver on your system. Please check that you have an NVIDIA GPU'
    cause: not built for this GPU's maker
    shows: 'Found no NVIDIA driver on your'
  - name: shared memory is full, and not the disk
    when: run
    quoted: 'NCCL WARN Error while creating shared memory segment /dev/shm/nccl-a1 (size 9637888), error: No space left on device (28)'
    cause: shared memory is full
    shows: 'No space left on device (28)'
  - name: RDMA can't lock memory
    when: run
    quoted: 'UCX  ERROR ibv_create_cq(cqe=4096) failed: Cannot allocate memory'
    cause: lock enough memory
    shows: 'Cannot allocate memory'
  - name: Docker lacks NVIDIA's toolkit
    when: run
    quoted: 'docker: Error response from daemon: could not select device driver "" with capabilities: [[gpu]].'
    cause: no way to pass NVIDIA
    shows: '[[gpu]].'
  - name: CDI doesn't know a GPU
    when: run
    quoted: 'Error: setting up CDI devices: unresolvable CDI devices nvidia.com/gpu=7'
    cause: CDI specification
    shows: 'unresolvable CDI devices nvidi'
  - name: Docker mounts a closed folder on NFS
    when: run
    quoted: 'docker: Error response from daemon: invalid mount config for type "bind": stat /home/me/work: permission denied.'
    cause: may not enter a folder
    shows: 'invalid mount config'

  # Runs. The lab has no GPU to fail, so these are quoted.
  - name: PyTorch runs out of GPU memory
    when: run
    quoted: 'torch.OutOfMemoryError: HIP out of memory. Tried to allocate 1.50 GiB. GPU 0 has a total capacity of 63.98 GiB of which 0 bytes is free.'
    cause: out of GPU memory
  - name: a kernel reads a bad address
    when: run
    quoted: 'Memory access fault by GPU node-2 (Agent handle: 0x55d0c1a4e0f0) on address 0x7f1c2a000000. Reason: Page not present or supervisor privilege.'
    cause: memory access fault
  - name: Slurm sees the OOM killer
    when: run
    quoted: 'slurmstepd: error: Detected 1 oom_kill event in StepId=71.0. Some of the step tasks have been OOM Killed.'
    cause: OOM killer
  - name: a data loader lacks shared memory
    when: run
    quoted: 'ERROR: Unexpected bus error encountered in worker. This might be caused by insufficient shared memory (shm).'
    cause: too little shared memory
  - name: torchrun's port is taken
    when: run
    quoted: 'RuntimeError: The server socket has failed to listen on any local network address. port: 29500, useIpv6: 0, code: -98, name: EADDRINUSE, message: address already in use'
    cause: is taken
  - name: a collective times out
    when: run
    quoted: '[rank1]:[E ProcessGroupNCCL.cpp:563] [Rank 1] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=158046, OpType=GATHER, NumelIn=2867200, NumelOut=0, Timeout(ms)=600000) ran for 600027 milliseconds before timing out.'
    cause: RCCL operation timed out
  - name: Gloo loses its peer
    when: run
    quoted: 'RuntimeError: [../third_party/gloo/gloo/transport/tcp/pair.cc:534] Connection closed by peer [10.0.0.2]:41822'
    cause: lost its connection to another rank
  - name: a host never joins
    when: run
    quoted: 'torch.distributed.DistStoreError: Timed out after 901 seconds waiting for clients. 1/2 clients joined.'
    cause: did not all connect
