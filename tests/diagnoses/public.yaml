# Failures from public threads. The output is quoted from the thread that 'from' credits. The labels are model-labelled.
#   when:   'build' for a build's step, or 'run'
#   cause:  a part of the summary. Left out, no rule may match.
#   shows:  a part of the excerpt
failures:
  - name: apt run as a non-root user
    from: https://github.com/SeleniumHQ/docker-selenium/issues/725
    when: build
    cause: without root's rights
    shows: Permission denied
    output: |
      Reading package lists...
      E: List directory /var/lib/apt/lists/partial is missing. - Acquire (13: Permission denied)
      The command '/bin/sh -c apt-get update' returned a non-zero code: 100
  - name: pinned apt version superseded
    from: https://github.com/apple/foundationdb/issues/1445
    when: build
    cause: no version 7.58.0-2ubuntu3.5 of curl
    shows: was not found
    output: |
      E: Version '7.58.0-2ubuntu3.5' for 'curl' was not found
      E: Version '1:9.11.3+dfsg-1ubuntu1.3' for 'dnsutils' was not found
  - name: apt download fails its checksum
    from: https://github.com/eclipse-openj9/openj9/issues/14
    when: build
    cause: does not match its index
    shows: Hash Sum mismatch
    output: |
      E: Failed to fetch http://archive.ubuntu.com/ubuntu/dists/xenial/universe/source/by-hash/SHA256/e201ab73d77c0208d5dcd4844b6215bc5e18b49d9f9b58d0fb627c47c0438ecd  Hash Sum mismatch
      E: Failed to fetch http://archive.ubuntu.com/ubuntu/dists/xenial/main/binary-amd64/by-hash/SHA256/8d6ab57abf517d7712e4e4d23d762485af49f8140a83b221ea7282f82a51c795
      E: Some index files failed to download. They have been ignored, or old ones used instead.
  - name: versioned and unversioned rocm packages collide
    from: https://github.com/ROCm/MIOpen/issues/2706
    when: build
    cause: rocblas-dev6.0.0 already owns
    shows: trying to overwrite
    output: |
      dpkg: error processing archive /tmp/apt-dpkg-install-sZnI2A/13-rocblas-dev_4.0.0.60000-91~22.04_amd64.deb (--unpack):
      trying to overwrite '/opt/rocm-6.0.0/include/rocblas/internal/rocblas-auxiliary.h', which is also in package rocblas-dev6.0.0 4.0.0.60000-91~22.04
      dpkg-deb: error: paste subprocess was killed by signal (Broken pipe)
  - name: build host clock is behind
    from: https://github.com/serversideup/docker-php/issues/36
    when: build
    cause: clock is most likely behind
    shows: not valid yet
    output: |
      Get:10 http://archive.ubuntu.com/ubuntu focal/multiverse amd64 Packages [177 kB]
      Reading package lists...
      E: Release file for http://security.ubuntu.com/ubuntu/dists/focal-security/InRelease is not valid yet (invalid for another 2d 0h 29min 13s). Updates for this repository will not be applied.
      E: Release file for http://archive.ubuntu.com/ubuntu/dists/focal-updates/InRelease is not valid yet (invalid for another 2d 0h 29min 38s). Updates for this repository will not be applied.
      E: Release file for http://archive.ubuntu.com/ubuntu/dists/focal-backports/InRelease is not valid yet (invalid for another 2d 0h 30min 19s). Updates for this repository will not be applied.
  - name: repository key not imported
    from: https://github.com/mccarrmb/docker-doom/pull/2
    when: build
    cause: lacks the key 392203ABAF88540B
    shows: NO_PUBKEY
    output: |
      Hit:1 http://security.ubuntu.com/ubuntu focal-security InRelease
      Get:2 http://debian.drdteam.org stable InRelease [2966 B]
      Hit:3 http://archive.ubuntu.com/ubuntu focal InRelease
      Hit:4 http://archive.ubuntu.com/ubuntu focal-updates InRelease
      Err:2 http://debian.drdteam.org stable InRelease
        The following signatures couldn't be verified because the public key is not available: NO_PUBKEY 392203ABAF88540B
      Hit:5 http://archive.ubuntu.com/ubuntu focal-backports InRelease
      Reading package lists...
      W: GPG error: http://debian.drdteam.org stable InRelease: The following signatures couldn't be verified because the public key is not available: NO_PUBKEY 392203ABAF88540B
      E: The repository 'http://debian.drdteam.org stable InRelease' is not signed.
  - name: full disk shows as an invalid signature
    from: https://github.com/docker/for-mac/issues/6963
    when: build
    cause: a full disk
    shows: invalid signature
    output: |
      W: GPG error: http://deb.debian.org/debian stable InRelease: At least one invalid signature was encountered.
  - name: stale cached package lists
    from: https://github.com/StormSurgeLive/asgs/issues/469
    when: build
    cause: a package file that the server does not have
    shows: 404  Not Found
    output: |
      E: Failed to fetch http://security.ubuntu.com/ubuntu/pool/main/v/vim/vim-runtime_7.4.1689-3ubuntu1.4_all.deb  404  Not Found [IP: 91.189.88.152 80]
      E: Failed to fetch http://security.ubuntu.com/ubuntu/pool/main/v/vim/vim_7.4.1689-3ubuntu1.4_amd64.deb  404  Not Found [IP: 91.189.88.152 80]
      E: Unable to fetch some archives, maybe run apt-get update or try with --fix-missing?
      The command '/bin/sh -c apt-get install -y gfortran wget curl vim screen htop tmux git sudo bc' returned a non-zero code: 100
  - name: no dns in the build container
    from: https://github.com/infiniflow/ragflow/issues/3965
    when: build
    cause: could not look up a server's name
    shows: Temporary failure resolving
    output: |
      W: Failed to fetch http://archive.ubuntu.com/ubuntu/dists/jammy-updates/InRelease  Temporary failure resolving 'archive.ubuntu.com'
      W: Failed to fetch http://archive.ubuntu.com/ubuntu/dists/jammy-backports/InRelease  Temporary failure resolving 'archive.ubuntu.com'
      W: Failed to fetch http://security.ubuntu.com/ubuntu/dists/jammy-security/InRelease  Temporary failure resolving 'security.ubuntu.com'
      W: Some index files failed to download. They have been ignored, or old ones used instead.

      WARNING: apt does not have a stable CLI interface. Use with caution in scripts.

      Reading package lists...
      Building dependency tree...
      Reading state information...
      Package ca-certificates is not available, but is referred to by another package.
      This may mean that the package is missing, has been obsoleted, or
      is only available from another source

      E: Package 'ca-certificates' has no installation candidate
  - name: package dropped from the newer release
    from: https://github.com/ChrisPHP/PixelTextureForge/issues/7
    when: build
    cause: no package libgl1-mesa-glx
    shows: no installation candidate
    output: |
      Get:6 http://deb.debian.org/debian-security trixie-security/main arm64 Packages [72.5 kB]
      Fetched 9775 kB in 2s (6246 kB/s)
      Reading package lists...
      Reading package lists...
      Building dependency tree...
      Reading state information...
      Package libgl1-mesa-glx is not available, but is referred to by another package.
      This may mean that the package is missing, has been obsoleted, or
      is only available from another source
      E: Package 'libgl1-mesa-glx' has no installation candidate
  - name: distribution cmake too old
    from: https://github.com/lanjelot/patator/issues/196
    when: build
    cause: needs CMake 3.13
    shows: or higher is required
    output: |
      CMake Error at CMakeLists.txt:21 (cmake_minimum_required):
        CMake 3.13 or higher is required.  You are running version 3.10.2


      -- Configuring incomplete, errors occurred!
  - name: cmake 4 rejects an old project
    from: https://github.com/Xilinx/dfx-mgr/pull/14
    when: build
    cause: written for a CMake before 3.5
    shows: has been removed
    output: |
      CMake Error at CMakeLists.txt:6 (cmake_minimum_required):
        Compatibility with CMake < 3.5 has been removed from CMake.

        Update the VERSION argument <min> value.  Or, use the <min>...<max> syntax
        to tell CMake that the project requires at least <min> but has been updated
        to work with policies introduced by <max> or earlier.

        Or, add -DCMAKE_POLICY_VERSION_MINIMUM=3.5 to try configuring anyway.
  - name: no c++ compiler for cmake
    from: https://github.com/open62541/open62541/issues/1007
    when: build
    cause: no compiler for CXX
    shows: No CMAKE_CXX_COMPILER
    output: |
      CMake Error at CMakeLists.txt:2 (project):
        No CMAKE_CXX_COMPILER could be found.

        Tell CMake where to find the compiler by setting either the environment
        variable "CXX" or the CMake cache entry CMAKE_CXX_COMPILER to the full path
        to the compiler, or to the compiler name if it is in the PATH.


      -- Configuring incomplete, errors occurred!
      See also "/tmp/open62541/build/CMakeFiles/CMakeOutput.log".
      See also "/tmp/open62541/build/CMakeFiles/CMakeError.log".
      The command '/bin/sh -c cmake -D UA_ENABLE_AMALGAMATION=true /tmp/open62541 && make' returned a non-zero code: 1
  - name: openmp development package missing
    from: https://github.com/YuePanEdward/MULLS/issues/44
    when: build
    cause: suitable OpenMP_CXX
    shows: Could NOT find
    output: |
      CMake Error at /usr/share/cmake-3.24/Modules/FindPackageHandleStandardArgs.cmake:230 (message):
        Could NOT find OpenMP_CXX (missing: OpenMP_CXX_FLAGS OpenMP_CXX_LIB_NAMES)
      Call Stack (most recent call first):
        /usr/share/cmake-3.24/Modules/FindPackageHandleStandardArgs.cmake:594 (_FPHSA_FAILURE_MESSAGE)
        /usr/share/cmake-3.24/Modules/FindOpenMP.cmake:547 (find_package_handle_standard_args)
        CMakeLists.txt:58 (find_package)
  - name: cmake cannot find the hip package
    from: https://github.com/ROCm/hip/issues/569
    when: build
    cause: suitable package hip
    shows: provided by "hip"
    output: |
      -- HCC compiler set; ROCm backend selected [ CXX=/opt/rocm/bin/hcc cmake ... ]
      -- Building with ROCm tools
      CMake Error at CMakeLists.txt:126 (find_package):
        Could not find a package configuration file provided by "hip" with any of
        the following names:

          hipConfig.cmake
          hip-config.cmake

        Add the installation prefix of "hip" to CMAKE_PREFIX_PATH or set "hip_DIR"
        to a directory containing one of the above files.  If "hip" provides a
        separate development package or SDK, be sure it has been installed.

      -- Configuring incomplete, errors occurred!
      See also "/root/ROCm/rocFFT/release/CMakeFiles/CMakeOutput.log".
  - name: compiler killed for lack of memory
    from: https://github.com/triton-inference-server/dali_backend/issues/84
    when: build
    cause: lack of memory
    shows: Killed signal
    output: |
      [ 65%] Building CXX object Source/CMakeFiles/CMakeLib.dir/cmInstallGenerator.cxx.o
      g++: fatal error: Killed signal terminated program cc1plus
      compilation terminated.
      make[2]: *** [Source/CMakeFiles/CMakeLib.dir/build.make:1266: Source/CMakeFiles/CMakeLib.dir/cmGeneratorTarget.cxx.o] Error 1
      make[2]: *** Waiting for unfinished jobs....
      make[1]: *** [CMakeFiles/Makefile2:2205: Source/CMakeFiles/CMakeLib.dir/all] Error 2
      make: *** [Makefile:183: all] Error 2
  - name: hip clang finds no c++ standard headers
    from: https://github.com/ROCm/rocHPCG/issues/56
    when: build
    cause: C++ standard header cmath
    shows: file not found
    output: |
      In file included from <built-in>:1:
      /opt/rocm-5.4.0/llvm/lib/clang/15.0.0/include/__clang_hip_runtime_wrapper.h:50:10: fatal error: 'cmath' file not found
      #include <cmath>
               ^~~~~~~
  - name: linker cannot find libstdc++
    from: https://github.com/ROCm/legacy-rocm-build/issues/2031
    when: build
    cause: no library libstdc++
    shows: -lstdc++
    output: |
      ld.lld: error: unable to find library -lstdc++
      clang-15: error: linker command failed with exit code 1 (use -v to see invocation)
  - name: older source lacks an include that gcc 13 needs
    from: https://github.com/voutcn/megahit/pull/366
    when: build
    cause: without including <cstdint>
    shows: does not name a type
    output: |
      In file included from /build/source/src/main_local_assemble.cpp:27:
      /build/source/src/localasm/local_assemble.h:31:3: error: 'uint32_t' does not name a type
         31 |   uint32_t kmin{11};
            |   ^~~~~~~~
      /build/source/src/localasm/local_assemble.h:1:1: note: 'uint32_t' is defined in header '<cstdint>'; did you forget to '#include <cstdint>'?
        +++ |+#include <cstdint>
  - name: no space to unpack a rocm base image
    from: https://github.com/pytorch/pytorch/issues/92822
    when: build
    cause: is full
    shows: no space left
    output: |
      74711b60232e: Pull complete
      e968de764a03: Pull complete
      9aed670494cd: Download complete
      failed to register layer: ApplyLayer exit status 1 stdout:  stderr: write /opt/rocm-5.3.0/share/miopen/db/gfx906_64.kdb: no space left on device
      Error: Process completed with exit code 1.
  - name: podman cannot resolve a short image name
    from: https://github.com/ggml-org/llama.cpp/pull/24607
    when: build
    cause: which registry
    shows: short-name
    output: |
      Error: creating build container: short-name "nvidia/cuda:12.8.1-devel-ubuntu24.04" did not resolve to an alias and no unqualified-search registries are defined in "/etc/containers/registries.conf"
  - name: run mount on the legacy builder
    from: https://github.com/antrea-io/antrea/issues/5941
    when: build
    cause: needs BuildKit
    shows: requires BuildKit
    output: |
      Step 5/14 : RUN --mount=type=cache,target=/go/pkg/mod/     --mount=type=bind,source=go.sum,target=go.sum     --mount=type=bind,source=go.mod,target=go.mod     go mod download
      the --mount option requires BuildKit. Refer to https://docs.docker.com/go/buildkit/ to learn how to build images with BuildKit enabled
      Makefile:358: recipe for target 'build-ubuntu' failed
      make: *** [build-ubuntu] Error 1
  - name: local base image under another tag
    from: https://github.com/robertrosenbusch/gfx803_rocm/issues/33
    when: build
    cause: no such image
    shows: pull access denied
    output: |
      ------
       > [internal] load metadata for docker.io/library/rocm6_gfx803_base:6.4:
      ------
      Dockerfile_rocm64_comfyui:5
      --------------------
         3 |
         4 |     ### Build rocm64_gfx803_base:6.4 first! Read the README.md, it could save lifetime :P
         5 | >>> FROM rocm6_gfx803_base:6.4
         6 |
         7 |     SHELL ["/bin/bash", "-c"]
      --------------------
      ERROR: failed to solve: rocm6_gfx803_base:6.4: failed to resolve source metadata for docker.io/library/rocm6_gfx803_base:6.4: pull access denied, repository does not exist or may require authorization: server message: insufficient_scope: authorization failed
  - name: docker hub pull rate limit
    from: https://github.com/NVIDIA/gpu-driver-container/pull/783
    when: build
    cause: limiting how much
    shows: 429 Too Many
    output: |
      ERROR: failed to build: failed to solve: ubuntu:jammy-20260410: failed to resolve source metadata for docker.io/library/ubuntu:jammy-20260410: failed to copy: httpReadSeeker: failed open: unexpected status from GET request to https://registry-1.docker.io/v2/library/ubuntu/manifests/sha256:962f6cadeae0ea6284001009daa4cc9a8c37e75d1f5191cf0eb83fe565b63dd7: 429 Too Many Requests
      toomanyrequests: You have reached your unauthenticated pull rate limit. https://www.docker.com/increase-rate-limit
      make: *** [Makefile:156: build-signed_ubuntu22.04-580.126.20] Error 1
  - name: repository owned by another user
    from: https://github.com/trezor/trezor-firmware/pull/4972
    when: build
    cause: another user owns
    shows: dubious ownership
    output: |
      Cloning into 'trezor-firmware'...
      warning: safe.directory 'file:///local/.git' not absolute
      fatal: detected dubious ownership in repository at '/local/.git'
      To add an exception for this directory, call:

      	git config --global --add safe.directory /local/.git
      fatal: Could not read from remote repository.

      Please make sure you have the correct access rights
      and the repository exists.
  - name: branch to clone does not exist
    from: https://github.com/heroku/base-images/issues/60
    when: build
    cause: no branch or tag heroku-16
    shows: Remote branch
    output: |
      Cloning into '.'...
      warning: Could not find remote branch heroku-16 to clone.
      fatal: Remote branch heroku-16 not found in upstream origin
      Unexpected end of command stream
      please ensure the remote branch exists (128)
  - name: pinned commit absent from a shallow clone
    from: https://github.com/scpcom/LicheeSG-Nano-Build/issues/34
    when: build
    cause: commit or path b953bc0
    shows: pathspec
    output: |
      Cloning into '/cvi_mmf_sdk/buildroot/dl'...
      remote: Enumerating objects: 213, done.
      remote: Counting objects: 100% (213/213), done.
      remote: Compressing objects: 100% (212/212), done.
      remote: Total 213 (delta 0), reused 213 (delta 0), pack-reused 0 (from 0)
      Receiving objects: 100% (213/213), 479.04 MiB | 37.00 MiB/s, done.
      error: pathspec 'b953bc0' did not match any file(s) known to git
  - name: private repository without credentials
    from: https://github.com/docker/hub-feedback/issues/1936
    when: build
    cause: wants a login
    shows: could not read Username
    output: |
      Cloning into '{file_path}/{repo_name}'...
      fatal: could not read Username for 'https://github.com': No such device or address
      fatal: clone of 'https://github.com/{org_name}/{repo_name}.git' into submodule path '{file_path}/{repo_name}' failed
      please ensure the correct public key is added to the list of trusted keys for this repository and the remote branch exists. (128)
  - name: patch no longer applies
    from: https://github.com/darwin/simverse/issues/6
    when: build
    cause: patch does not fit
    shows: patch failed
    output: |
      error: patch failed: src/rpc/rawtransaction.cpp:817
      error: src/rpc/rawtransaction.cpp: patch does not apply
      ERROR: Service 'bitcoind1' failed to build: The command '/bin/sh -c git apply issue-611.patch' returned a non-zero code: 1
  - name: git-lfs not installed
    from: https://github.com/darlinghq/darling-docs/issues/38
    when: build
    cause: no Git LFS
    shows: is not a git command
    output: |
      git: 'lfs' is not a git command. See 'git --help'.

      The most similar command is
      	log
  - name: no ca certificates for git
    from: https://github.com/gantasmo/theDAW/pull/92
    when: build
    cause: does not trust
    shows: verification failed
    output: |
      fatal: unable to access 'https://github.com/gantasmo/VJ-9000.git/': server certificate verification failed. CAfile: none CRLfile: none
  - name: lfs quota exhausted
    from: https://github.com/aquasecurity/btfhub/issues/10
    when: build
    cause: quota is used up
    shows: over its data quota
    output: |
      Resolving deltas: 100% (58/58), done.
      Downloading archive/centos/7/arm64/3.18.9-200.el7.aarch64.btf.tar.xz (636 KB)
      Error downloading object: archive/centos/7/arm64/3.18.9-200.el7.aarch64.btf.tar.xz (85841b9): Smudge error: Error downloading archive/centos/7/arm64/3.18.9-200.el7.aarch64.btf.tar.xz (85841b9e1e654a4b3a689a808c763e07085c205073b004e27946994dc449588a): batch response: This repository is over its data quota. Account responsible for LFS bandwidth should purchase more data packs to restore access.

      Errors logged to /…/btfhub/.git/lfs/logs/20211105T110512.338475748.log
      Use `git lfs logs last` to view the log.
      error: external filter 'git-lfs filter-process' failed
      fatal: archive/centos/7/arm64/3.18.9-200.el7.aarch64.btf.tar.xz: smudge filter lfs failed
      warning: Clone succeeded, but checkout failed.
      You can inspect what was checked out with 'git status'
      and retry with 'git restore --source=HEAD :/'
  - name: sources copied without the git directory
    from: https://github.com/egzumer/uv-k5-firmware-custom/issues/561
    when: build
    cause: not a repository
    shows: not a git repository
    output: |
      Step 10/10 : RUN git submodule update --init --recursive
       ---> Running in 0fba892d9091
      fatal: not a git repository (or any of the parent directories): .git
      The command '/bin/sh -c git submodule update --init --recursive' returned a non-zero code: 128
  - name: torch missing from the isolated build environment
    from: https://github.com/kentechx/pointnext/issues/1
    when: build
    cause: no module torch
    shows: ModuleNotFoundError
    output: |2
              self.run_setup()
            File "C:\Users\user\AppData\Local\Temp\pip-build-env-xi8lzs5x\overlay\Lib\site-packages\setuptools\build_meta.py", line 480, in run_setup
              super(_BuildMetaLegacyBackend, self).run_setup(setup_script=setup_script)
            File "C:\Users\user\AppData\Local\Temp\pip-build-env-xi8lzs5x\overlay\Lib\site-packages\setuptools\build_meta.py", line 311, in run_setup
              exec(code, locals())
            File "<string>", line 3, in <module>
          ModuleNotFoundError: No module named 'torch'
          [end of output]

        note: This error originates from a subprocess, and is likely not a problem with pip.
      error: subprocess-exited-with-error

      × Getting requirements to build wheel did not run successfully.
      │ exit code: 1
      ╰─> See above for output.
  - name: uv cannot find a local torch version
    from: https://github.com/astral-sh/uv/issues/12980
    when: build
    cause: no versions that satisfy
    shows: no version of torch
    output: |2
        × No solution found when resolving dependencies:
        ╰─▶ Because there is no version of torch==1.6.0+cu101 and your project depends on torch==1.6.0+cu101, we can conclude that your project's requirements are unsatisfiable.
        help: If you want to add the package regardless of the failed resolution, provide the `--frozen` flag to skip locking and syncing.
  - name: setuptools-scm has no git metadata
    from: https://github.com/gramps-project/gramps-web-api/issues/548
    when: build
    cause: no git history
    shows: unable to detect version
    output: |
      LookupError: setuptools-scm was unable to detect version for /app/src.
  - name: git missing for a vcs requirement
    from: https://github.com/GokuMohandas/follow/issues/9
    when: build
    cause: needs git
    shows: Cannot find command
    output: |
      Obtaining file:///mlops
        Preparing metadata (setup.py): started
        Preparing metadata (setup.py): finished with status 'done'
      Collecting snorkel@ git+git://github.com/snorkel-team/snorkel.git@4d1555654496f0d9e089edc26a8aa102cdfbb5da
        Cloning git://github.com/snorkel-team/snorkel.git (to revision 4d1555654496f0d9e089edc26a8aa102cdfbb5da) to /tmp/pip-install-k8dhrh4r/snorkel_11e0370d46774cf2afd57f3f4a66bcd1
        ERROR: Error [Errno 2] No such file or directory: 'git': 'git' while executing command git version
      ERROR: Cannot find command 'git' - do you have 'git' installed and in your PATH?
  - name: pinned torch version not offered
    from: https://github.com/carson-katri/dream-textures/issues/848
    when: build
    cause: no version of torch==2.3.1
    shows: from versions
    output: |
      ERROR: Could not find a version that satisfies the requirement torch==2.3.1 (from versions: 2.5.0, 2.5.1, 2.6.0, 2.6.0+rocm6.1, 2.7.0, 2.7.1)
      ERROR: No matching distribution found for torch==2.3.1
  - name: pip cannot uninstall a package installed by apt
    from: https://github.com/ai-dynamo/dynamo/pull/5995
    when: build
    cause: that the distribution installed
    shows: Cannot uninstall blinker
    output: |
      Attempting uninstall: blinker
        Found existing installation: blinker 1.7.0
      error: uninstall-no-record-file

      × Cannot uninstall blinker 1.7.0
      ╰─> The package's contents are unknown: no RECORD file was found for blinker.

      hint: The package was installed by debian. You should check if it can uninstall the package.
  - name: uv finds no virtual environment
    from: https://github.com/astral-sh/uv-aws-lambda-example/issues/2
    when: build
    cause: no virtual environment
    shows: No virtual environment
    output: |
      error: No virtual environment found; run `uv venv` to create an environment, or pass `--system` to install into a non-virtual environment
  - name: old build tools on python 3.12 or later
    from: https://github.com/mexcdevelop/mexc-api-sdk/issues/90
    when: build
    cause: pkgutil that this Python has removed
    shows: ImpImporter
    output: |
      register_finder(pkgutil.ImpImporter, find_on_path)
                                ^^^^^^^^^^^^^^^^^^^
            AttributeError: module 'pkgutil' has no attribute 'ImpImporter'. Did you mean: 'zipimporter'?
            [end of output]

        note: This error originates from a subprocess, and is likely not a problem with pip.
      error: subprocess-exited-with-error

      × Getting requirements to build wheel did not run successfully.
      │ exit code: 1
      ╰─> See above for output.

      note: This error originates from a subprocess, and is likely not a problem with pip.
  - name: new setuptools has no pkg_resources
    from: https://github.com/jhj0517/Whisper-WebUI/pull/651
    when: build
    cause: no module pkg_resources
    shows: ModuleNotFoundError
    output: |
      Getting requirements to build wheel: finished with status 'error'
      ModuleNotFoundError: No module named 'pkg_resources'
  - name: wheel built for another python version
    from: https://github.com/evshiron/rocm_lab/issues/6
    when: build
    cause: for another Python
    shows: not a supported wheel
    output: |
      ERROR: torch-2.0.1+gite19229c-cp310-cp310-linux_x86_64.whl is not a supported wheel on this platform.
  - name: no gcc for a source build
    from: https://github.com/rolandu/nextcloud-tests/issues/2
    when: build
    cause: no command gcc
    shows: command 'gcc' failed
    output: |
      gcc -Wno-unused-result -Wsign-compare -DNDEBUG -g -fwrapv -O3 -Wall -fPIC -I/usr/local/include/python3.8 -c lib/zoneinfo_module.c -o build/temp.linux-aarch64-cpython-38/lib/zoneinfo_module.o -std=c99
      error: command 'gcc' failed: No such file or directory
      [end of output]

      note: This error originates from a subprocess, and is likely not a problem with pip.
      ERROR: Failed building wheel for backports.zoneinfo
  - name: pip download times out
    from: https://github.com/Significant-Gravitas/AutoGPT/issues/2910
    when: build
    cause: timed out
    shows: Read timed out
    output: |2
        File "/usr/local/lib/python3.10/site-packages/pip/_vendor/urllib3/response.py", line 443, in _error_catcher
          raise ReadTimeoutError(self._pool, None, "Read timed out.")
      pip._vendor.urllib3.exceptions.ReadTimeoutError: HTTPSConnectionPool(host='files.pythonhosted.org', port=443): Read timed out.

      [notice] A new release of pip is available: 23.0.1 -> 23.1.1
      [notice] To update, run: pip install --upgrade pip
  - name: no rust compiler for tokenizers
    from: https://github.com/treygrainger/ai-powered-search/issues/46
    when: build
    cause: needs Rust
    shows: can't find Rust
    output: |2
        copying py_src/tokenizers/tools/visualizer-styles.css -> build/lib.linux-aarch64-3.9/tokenizers/tools
        running build_ext
        error: can't find Rust compiler

        If you are using an outdated pip version, it is possible a prebuilt wheel is available for this package but pip is not able to install from it. Installing from the wheel would avoid the need for a Rust compiler.

        To update pip, run:

            pip install --upgrade pip

        and then retry package installation.
  - name: system python is externally managed
    from: https://github.com/phplaber/yawf/issues/1
    when: build
    cause: distribution's own Python
    shows: externally-managed
    output: |
      error: externally-managed-environment

      × This environment is externally managed
      ╰─> To install Python packages system-wide, try apt install
          python3-xyz, where xyz is the package you are trying to
          install.

          If you wish to install a non-Debian-packaged Python package,
          create a virtual environment using python3 -m venv path/to/venv.
          Then use path/to/venv/bin/python and path/to/venv/bin/pip. Make
          sure you have python3-full installed.
  - name: extension build asks for cuda on a rocm machine
    from: https://github.com/ROCm/DeepEP/issues/1
    when: build
    cause: wants CUDA's toolkit
    shows: CUDA_HOME
    output: |
      OSError: CUDA_HOME environment variable is not set. Please set it to your CUDA install root.
  - name: no torch wheel on the rocm index for this python
    from: https://github.com/amd/playbooks/issues/315
    when: build
    cause: no version of torch for this Python
    shows: 'from versions: none'
    output: |
      Looking in indexes: https://repo.amd.com/rocm/whl/gfx1151/
      ERROR: Could not find a version that satisfies the requirement torch (from versions: none)
      ERROR: No matching distribution found for torch
  - name: empty cuda arch list in docker build
    from: https://github.com/hirotomusiker/CLRerNet/issues/4
    when: build
    cause: no CUDA architecture
    shows: IndexError
    output: |2
          self._compile(obj, src, ext, cc_args, extra_postargs, pp_opts)
        File "/home/user/.pyenv/versions/3.8.4/lib/python3.8/site-packages/torch/utils/cpp_extension.py", line 513, in unix_wrap_single_compile
          cflags = unix_cuda_flags(cflags)
        File "/home/user/.pyenv/versions/3.8.4/lib/python3.8/site-packages/torch/utils/cpp_extension.py", line 480, in unix_cuda_flags
          cflags + _get_cuda_arch_flags(cflags))
        File "/home/user/.pyenv/versions/3.8.4/lib/python3.8/site-packages/torch/utils/cpp_extension.py", line 1694, in _get_cuda_arch_flags
          arch_list[-1] += '+PTX'
      IndexError: list index out of range
      ------
      failed to solve: process "/bin/sh -c python /tmp/nms/setup.py install" did not complete successfully: exit code: 1
  - name: device compiler killed for memory
    from: https://github.com/pytorch/pytorch/issues/28886
    when: build
    cause: lack of memory
    shows: signal 9
    output: |
      nvcc error   : 'cicc' died due to signal 9 (Kill signal)
      nvcc error   : 'cicc' died due to signal 9 (Kill signal)
      CMake Error at torch_generated_THCTensorMathReduceFloat.cu.o.Release.cmake:219 (message):
        Error generating
        /gpfs/alpine/gen011/world-shared/user/pytorch/build/caffe2/CMakeFiles/torch.dir/__/aten/src/THC/generated/./torch_generated_THCTensorMathReduceFloat.cu.o
  - name: toolkit and torch cuda versions differ
    from: https://github.com/kodenii/Responsible-Visual-Editing/issues/4
    when: build
    cause: not the version that its PyTorch
    shows: mismatches
    output: |
      raise RuntimeError(CUDA_MISMATCH_MESSAGE.format(cuda_str_version, torch.version.cuda))
      RuntimeError:
      The detected CUDA version (12.4) mismatches the version that was used to compile
      PyTorch (11.8). Please make sure to use the same CUDA versions.
  - name: extension setup cannot import torch
    from: https://github.com/facebookresearch/detectron2/issues/4472
    when: build
    cause: no module torch
    shows: ModuleNotFoundError
    output: |
      Preparing metadata (setup.py) ... error
      error: subprocess-exited-with-error

      × python setup.py egg_info did not run successfully.
      │ exit code: 1
      ╰─> [6 lines of output]
          Traceback (most recent call last):
            File "<string>", line 2, in <module>
            File "<pip-setuptools-caller>", line 34, in <module>
            File "/tmp/pip-install-et917ffp/detectron2_f3545bf0ffe44ebcbd7f1785148fbfef/setup.py", line 10, in <module>
              import torch
          ModuleNotFoundError: No module named 'torch'
  - name: torch wheel is for another python
    from: https://github.com/evshiron/rocm_lab/issues/6
    when: build
    cause: for another Python
    shows: not a supported wheel
    output: |
      ERROR: torch-2.0.1+gite19229c-cp310-cp310-linux_x86_64.whl is not a supported wheel on this platform.
  - name: two ranks on one gpu
    from: https://github.com/Peterande/D-FINE/issues/289
    when: run
    cause: two ranks use the same GPU
    shows: Duplicate GPU
    output: |
      torch.distributed.DistBackendError: NCCL error in: ../torch/csrc/distributed/c10d/ProcessGroupNCCL.cpp:1691, invalid usage (run with NCCL_DEBUG=WARN for details), NCCL version 2.19.3
      ncclInvalidUsage: This usually reflects invalid usage of NCCL library.
      Last error:
      Duplicate GPU detected : rank 0 and rank 1 both on CUDA device 2000
  - name: torchrun port in use
    from: https://github.com/meta-pytorch/torchtune/issues/392
    when: run
    cause: is taken
    shows: Address already in use
    output: |
      torch.distributed.DistNetworkError: The server socket has failed to listen on any local network address. The server socket has failed to bind to [::]:29500 (errno: 98 - Address already in use). The server socket has failed to bind to 0.0.0.0:29500 (errno: 98 - Address already in use).
  - name: torchvision does not match torch
    from: https://github.com/fudan-generative-vision/hallo/issues/98
    when: run
    cause: not built for the installed PyTorch
    shows: torchvision::nms
    output: |
      Traceback (most recent call last):
        File "/content/hallo/scripts/inference.py", line 40, in <module>
          from hallo.datasets.audio_processor import AudioProcessor
        File "/usr/local/lib/python3.10/dist-packages/hallo-0.1.0-py3.10.egg/hallo/datasets/audio_processor.py", line 19, in <module>
        File "/usr/local/lib/python3.10/dist-packages/hallo-0.1.0-py3.10.egg/hallo/utils/util.py", line 76, in <module>
        File "/usr/local/lib/python3.10/dist-packages/torchvision/__init__.py", line 6, in <module>
          from torchvision import _meta_registrations, datasets, io, models, ops, transforms, utils
        File "/usr/local/lib/python3.10/dist-packages/torchvision/_meta_registrations.py", line 164, in <module>
          def meta_nms(dets, scores, iou_threshold):
        File "/usr/local/lib/python3.10/dist-packages/torch/library.py", line 467, in inner
          handle = entry.abstract_impl.register(func_to_register, source)
        File "/usr/local/lib/python3.10/dist-packages/torch/_library/abstract_impl.py", line 30, in register
          if torch._C._dispatch_has_kernel_for_dispatch_key(self.qualname, "Meta"):
      RuntimeError: operator torchvision::nms does not exist
  - name: nccl runs out of /dev/shm
    from: https://github.com/NVIDIA/nccl/issues/342
    when: run
    cause: shared memory is full
    shows: posix_fallocate
    output: |
      include/shm.h:28 NCCL WARN Call to posix_fallocate failed: No space left on device
      include/shm.h:48 NCCL WARN Error while creating shared memory segment nccl-shm-recv-250a7cc850ba9298-0-1-3 (size 9637888)
  - name: collective operation timeout
    from: https://github.com/XPixelGroup/BasicSR/issues/737
    when: run
    cause: operation timed out
    shows: Watchdog
    output: |
      [rank1]:[E626 06:24:44.903881913 ProcessGroupNCCL.cpp:616] [Rank 1] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=808, OpType=ALLREDUCE, NumelIn=9801523, NumelOut=9801523, Timeout(ms)=600000) ran for 600020 milliseconds before timing out.
      [rank1]:[E626 06:24:44.906457629 ProcessGroupNCCL.cpp:1785] [PG ID 0 PG GUID 0(default_pg) Rank 1] Exception (either an error or timeout) detected by watchdog at work: 808, last enqueued NCCL work: 811, last completed NCCL work: 807.
      [rank0]:[E626 06:24:44.159932949 ProcessGroupNCCL.cpp:616] [Rank 0] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=808, OpType=ALLREDUCE, NumelIn=9801523, NumelOut=9801523, Timeout(ms)=600000) ran for 600030 milliseconds before timing out.
  - name: vllm kv cache too small
    from: https://github.com/QwenLM/Qwen3/issues/295
    when: run
    cause: KV cache
    shows: max seq len
    output: |
      raise ValueError(
      ValueError: The model's max seq len (32768) is larger than the maximum number of tokens that can be stored in KV cache (7344). Try increasing `gpu_memory_utilization` or decreasing `max_model_len` when initializing the engine.
  - name: flash-attn built for another torch
    from: https://github.com/Dao-AILab/flash-attention/issues/1832
    when: run
    cause: needs a symbol
    shows: undefined symbol
    output: |
      import flash_attn_2_cuda as flash_attn_cuda
      ImportError: /opt/lib/python3.12/site-packages/flash_attn_2_cuda.cpython-312-x86_64-linux-gnu.so: undefined symbol: _ZN3c105ErrorC2ENS_14SourceLocationENSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE
  - name: triton kernel exceeds shared memory
    from: https://github.com/alipay/PainlessInferenceAcceleration/issues/35
    when: run
    cause: on-chip shared memory
    shows: out of resource
    output: |
      triton.runtime.errors.OutOfResources: out of resource: shared memory, Required: 163842, Hardware limitation: 101376. reducing the block size or `num_stages` may help
  - name: cuda error 803 driver combination
    from: https://github.com/easydiffusion/easydiffusion/issues/134
    when: run
    cause: does not match the loaded kernel driver
    shows: Error 803
    output: |
      Error: Unexpected error from cudaGetDeviceCount(). Did you run some cuda functions before calling NumCudaDevices() that might have already set an error? Error 803: system has unsupported display driver / cuda driver combination
  - name: no cuda kernel image for the gpu
    from: https://github.com/PrateekMunjal/TorchAL/issues/4
    when: run
    cause: no code for this GPU
    shows: no kernel image
    output: |
      NVIDIA A100-PCIE-40GB with CUDA capability sm_80 is not compatible with the current PyTorch installation.
      The current PyTorch install supports CUDA capabilities sm_37 sm_50 sm_60 sm_70 sm_75.
      If you want to use the NVIDIA A100-PCIE-40GB GPU with PyTorch, please check the instructions at https://pytorch.org/get-started/locally/
      Trial 0 failed because of the following error: RuntimeError('CUDA error: no kernel image is available for execution on the device')
  - name: dataloader bus error
    from: https://github.com/bytedance/Protenix/issues/2
    when: run
    cause: shared memory is full
    shows: Bus error
    output: |
      RuntimeError: DataLoader worker (pid 572) is killed by signal: Bus error. It is possible that dataloader's workers are out of shared memory. Please try to raise your shared memory limit.
  - name: cuda torch on an amd machine
    from: https://github.com/Comfy-Org/ComfyUI/issues/2058
    when: run
    cause: not built for this GPU's maker
    shows: no NVIDIA driver
    output: |
      RuntimeError: Found no NVIDIA driver on your system. Please check that you have an NVIDIA GPU and installed a driver from http://www.nvidia.com/Download/index.aspx
  - name: nvidia driver too old
    from: https://github.com/lllyasviel/stable-diffusion-webui-forge/issues/2053
    when: run
    cause: driver is too old
    shows: too old
    output: |
      RuntimeError: The NVIDIA driver on your system is too old (found version 11070). Please update your GPU driver by downloading and installing a new version from the URL: http://www.nvidia.com/Download/index.aspx Alternatively, go to: https://pytorch.org to install a PyTorch version that has been compiled with your version of the CUDA driver.
      Press any key to continue . . .
  - name: torchrun worker killed by signal 9
    from: https://github.com/lzhxmu/CPPO/issues/6
    when: run
    cause: lack of the host's memory
    shows: '-9'
    output: |
      torch.distributed.elastic.multiprocessing.errors.ChildFailedError:
      ============================================================
      src/open_r1/grpo_gsm.py FAILED
      ------------------------------------------------------------
      Failures:
        <NO_OTHER_FAILURES>
      ------------------------------------------------------------
      Root Cause (first observed failure):
      [0]:
        time      : 2025-05-21_15:43:03
        host      : mlxlab115rp2n7682d40d9-20250521025625-6dyyd3-8nir8b-worker
        rank      : 0 (local_rank: 0)
        exitcode  : -9 (pid: 14750)
        error_file: <N/A>
        traceback : Signal 9 (SIGKILL) received by PID 14750
  - name: warpsize is no constant in rocm 7
    from: https://github.com/ROCm/rocm-libraries/issues/3153
    when: build
    cause: rejected get_id.hpp, line 10
    shows: constexpr function never
    output: |
      /home/user/rocm-all-libs-build/rocm-libraries-build/rocm-libraries/projects/composablekernel/include/ck/utility/get_id.hpp:10:39: error: constexpr function never produces a constant expression [-Winvalid-constexpr]
         10 | __host__ __device__ constexpr index_t get_warp_size()
            |                                       ^~~~~~~~~~~~~
      /home/user/rocm-all-libs-build/rocm-libraries-build/rocm-libraries/projects/composablekernel/include/ck/utility/get_id.hpp:13:12: note: non-constexpr function 'operator int' cannot be used in a constant expression
         13 |     return warpSize;
            |            ^
      /home/user/rocm-all-libs-build/rocm-install/include/hip/amd_detail/amd_warp_functions.h:114:52: note: declared here
        114 |   __device__ __attribute__((always_inline, const)) operator int() const noexcept {
            |                                                    ^
  - name: hipcc finds no cmath
    from: https://github.com/ROCm/legacy-rocm-build/issues/1843
    when: build
    cause: C++ standard header cmath
    shows: file not found
    output: |
      /opt/rocm-5.3.0//hip/bin/hipcc -g   -c -o vectoradd_hip.o vectoradd_hip.cpp
      In file included from <built-in>:1:
      /opt/rocm-5.3.0/llvm/lib/clang/15.0.0/include/__clang_hip_runtime_wrapper.h:50:10: fatal error: 'cmath' file not found
      #include <cmath>
               ^~~~~~~
      1 error generated when compiling for gfx90c.
      make: *** [<builtin>: vectoradd_hip.o] Error 1
  - name: ubuntu's rocm packages outrank amd's
    from: https://github.com/ROCm/legacy-rocm-build/issues/2378
    when: build
    cause: unmet dependencies, starting with rocm-device-libs
    shows: 'Depends:'
    output: |
      The following packages have unmet dependencies:
       rocm-hip-runtime-dev : Depends: rocm-device-libs (= 1.0.0.50600-67~22.04) but 5.0.0-1 is to be installed
       rocm-openmp-sdk : Depends: rocm-device-libs (= 1.0.0.50600-67~22.04) but 5.0.0-1 is to be installed
      E: Unable to correct problems, you have held broken packages.
  - name: ninja wants libamdhip64 under /opt/rocm
    from: https://github.com/vllm-project/vllm/issues/8042
    when: build
    cause: needs the file /opt/rocm/lib/libamdhip64.so
    shows: no known rule
    output: |
      -- Generating done (0.1s)
      -- Build files have been written to: /lustre/orion/csc569/scratch/user/vllm/build/temp.linux-x86_64-cpython-311
      ninja: error: '/opt/rocm/lib/libamdhip64.so', needed by '/lustre/orion/csc569/scratch/user/vllm/build/lib.linux-x86_64-cpython-311/vllm/_core_C.abi3.so', missing and no known rule to make it
  - name: amdgpu-dkms fails to build
    from: https://github.com/ROCm/amdgpu/issues/192
    when: build
    cause: could not build a kernel module
    shows: Bad return status
    output: |
      Setting up amdgpu-dkms (1:6.12.12.60401-2164967.24.04) ...
      Loading new amdgpu-6.12.12-2164967.24.04 DKMS files...
      Building for 6.14.0-24-generic
      Building for architecture x86_64
      Building initial module for 6.14.0-24-generic
      Error! Bad return status for module build on kernel: 6.14.0-24-generic (x86_64)
      Consult /var/lib/dkms/amdgpu/6.12.12-2164967.24.04/build/make.log for more information.
      dpkg: error processing package amdgpu-dkms (--configure):
       installed amdgpu-dkms package post-installation script subprocess returned error exit status 10
  - name: rocthrust headers missing
    from: https://github.com/ROCm/TheRock/issues/1894
    when: build
    cause: header thrust/complex.h
    shows: file not found
    output: |
      fatal error: 'thrust/complex.h' file not found
          9 | #include <thrust/complex.h>
  - name: cuda header in a hip build
    from: https://github.com/ROCm/apex/issues/102
    when: build
    cause: not converted to HIP
    shows: cuda_runtime_api.h
    output: |
      In file included from /public/home/apex-master/apex/contrib/csrc/optimizers/multi_tensor_distopt_adam_kernel.hip:12:
      In file included from /public/home/apex-master/csrc/multi_tensor_apply.cuh:3:
      /public/home/.conda/envs/my_env/lib/python3.8/site-packages/torch/include/ATen/cuda/CUDAContext.h:5:10: fatal error: 'cuda_runtime_api.h' file not found
      #include <cuda_runtime_api.h>
               ^~~~~~~~~~~~~~~~~~~~
      1 error generated when compiling for gfx803.
      error: command '/public/software/compiler/rocm/rocm-4.0.1/bin/hipcc' failed with exit code 1
  - name: cmake finds no hip package config
    from: https://github.com/ROCm/hip/issues/569
    when: build
    cause: suitable package hip
    shows: provided by "hip"
    output: |
      -- HCC compiler set; ROCm backend selected [ CXX=/opt/rocm/bin/hcc cmake ... ]
      -- Building with ROCm tools
      CMake Error at CMakeLists.txt:126 (find_package):
        Could not find a package configuration file provided by "hip" with any of
        the following names:

          hipConfig.cmake
          hip-config.cmake

        Add the installation prefix of "hip" to CMAKE_PREFIX_PATH or set "hip_DIR"
        to a directory containing one of the above files.  If "hip" provides a
        separate development package or SDK, be sure it has been installed.

      -- Configuring incomplete, errors occurred!
      See also "/root/ROCm/rocFFT/release/CMakeFiles/CMakeOutput.log".
  - name: clang finds no rocm device library
    from: https://github.com/ROCm/hipCUB/issues/179
    when: build
    cause: no ROCm device library
    shows: cannot find ROCm device library
    output: |
      Check for working CXX compiler: /opt/rocm/hip/bin/hipcc - broken
          clang-13: error: cannot find ROCm device library. Provide its path via --rocm-path or --rocm-device-lib-path, or pass -nogpulib to build without ROCm device library.
  - name: flash-attention rejects the gpu arch
    from: https://github.com/ROCm/flash-attention/issues/37
    when: build
    cause: does not support one of the GPU targets
    shows: gfx908
    output: |
      torch.__version__  = 2.2.0.dev20231206+rocm5.7


          validate_and_update_archs(archs)
        File "/opt/submodules/flash-attention/setup.py", line 218, in validate_and_update_archs
          assert all(
      AssertionError: One of GPU archs of ['gfx908'] is invalid or not supported by Flash-Attention
  - name: cmake finds no default hip architecture
    from: https://github.com/ROCm/TheRock/issues/7841
    when: build
    cause: no GPU target
    shows: default HIP architecture
    output: |
      CMake Error at .../CMakeDetermineHIPCompiler.cmake:224 (message):
        Failed to find a default HIP architecture.
  - name: vllm detects no platform without amdsmi
    from: https://github.com/vllm-project/vllm/issues/24576
    when: run
    cause: detected no GPU platform
    shows: No platform detected
    output: |
      DEBUG 09-10 18:43:10 [__init__.py:34] Checking if TPU platform is available.
      DEBUG 09-10 18:43:10 [__init__.py:52] TPU platform is not available because: No module named 'libtpu'
      DEBUG 09-10 18:43:10 [__init__.py:58] Checking if CUDA platform is available.
      DEBUG 09-10 18:43:10 [__init__.py:82] Exception happens when checking CUDA platform: NVML Shared Library Not Found
      DEBUG 09-10 18:43:10 [__init__.py:99] CUDA platform is not available because: NVML Shared Library Not Found
      DEBUG 09-10 18:43:10 [__init__.py:106] Checking if ROCm platform is available.
      DEBUG 09-10 18:43:10 [__init__.py:120] ROCm platform is not available because: No module named 'amdsmi'
      DEBUG 09-10 18:43:10 [__init__.py:127] Checking if XPU platform is available.
      DEBUG 09-10 18:43:10 [__init__.py:146] XPU platform is not available because: No module named 'intel_extension_for_pytorch'
      DEBUG 09-10 18:43:10 [__init__.py:153] Checking if CPU platform is available.
      INFO 09-10 18:43:10 [__init__.py:220] No platform detected, vLLM is running on UnspecifiedPlatform
  - name: hipblaslt on an unsupported architecture
    from: https://github.com/ROCm/hipBLASLt/issues/1243
    when: run
    cause: hipBLASLt has no kernels
    shows: unsupported architecture
    output: |
      !!! Exception during processing !!! Attempting to use hipBLASLt on a unsupported architecture!
      Traceback (most recent call last):
        File "/home/user/ComfyUI/execution.py", line 323, in execute
          output_data, output_ui, has_subgraph = get_output_data(obj, input_data_all, execution_block_cb=execution_block_cb, pre_execute_cb=pre_execute_cb)
        File "/home/user/ComfyUI/execution.py", line 198, in get_output_data
          return_values = _map_node_over_list(obj, input_data_all, obj.FUNCTION, allow_interrupt=True, execution_block_cb=execution_block_cb, pre_execute_cb=pre_execute_cb)
  - name: miopen cannot open its sqlite database
    from: https://github.com/pytorch/pytorch/pull/126942
    when: run
    cause: MIOpen can't use its database
    shows: unable to open database
    output: |
      inductor/test_torchinductor.py::GPUTests::test_alexnet_prefix_cuda MIOpen Error: /long_pathname_so_that_rpms_can_package_the_debug_info/src/extlibs/MLOpen/src/sqlite_db.cpp:229: Internal error while accessing SQLite database: unable to open database file
  - name: host has no /dev/kfd
    from: https://github.com/hydrian/stable-diffusion-webui-rocm/issues/17
    when: run
    cause: is not on the host
    shows: /dev/kfd
    output: |
      Error response from daemon: error gathering device information while adding custom device "/dev/kfd": no such file or directory
  - name: gpu memory access fault
    from: https://github.com/ROCm/legacy-rocm-build/issues/1535
    when: run
    cause: memory access fault
    shows: Memory access fault
    output: |
      Memory access fault by GPU node-2 (Agent handle: 0x55fea5592860) on address 0x7fc133800000. Reason: Page not present or supervisor privilege.
      Aborted (core dumped)
  - name: no code object for the gpu
    from: https://github.com/rocm-arch/rocm-arch/issues/866
    when: run
    cause: no code for this GPU
    shows: hipErrorNoBinaryForGpu
    output: |
      /opt/amdgpu/share/libdrm/amdgpu.ids: No such file or directory
      /opt/amdgpu/share/libdrm/amdgpu.ids: No such file or directory
      "hipErrorNoBinaryForGpu: Unable to find code object for all current devices!"
      fish: Job 1, 'python ./test.py' terminated by signal SIGABRT (Abort)
  - name: rccl cannot get an ipc handle
    from: https://github.com/ROCm/rccl-tests/issues/120
    when: run
    cause: could not share GPU memory
    shows: hipIpcGetMemHandle
    output: |
      guest:5161:5196 [1] /longer_pathname_so_that_rpms_can_support_packaging_the_debug_info_for_all_os_profiles/src/out/ubuntu-22.04/22.04/build/rccl/hipify/src/transport/p2p.cc:239 NCCL WARN hipIpcGetMemHandle failed : invalid argument
  - name: miopen run-time compile lacks c++ headers
    from: https://github.com/ROCm/MIOpen/issues/2049
    when: run
    cause: C++ standard header limits
    shows: '''limits'' file not found'
    output: |
      MIOpen(HIP): Error [Compile] 'hiprtcCompileProgram(prog.get(), c_options.size(), c_options.data())' naive_conv.cpp: HIPRTC_ERROR_COMPILATION (6)
      MIOpen(HIP): Error [BuildHip] HIPRTC status = HIPRTC_ERROR_COMPILATION (6), source file: naive_conv.cpp
      MIOpen(HIP): Warning [BuildHip] /tmp/comgr-e64065/input/naive_conv.cpp:39:10: fatal error: 'limits' file not found
      #include <limits> // std::numeric_limits
               ^~~~~~~~
      1 error generated when compiling for gfx908.
      terminate called after throwing an instance of 'miopen::Exception'
        what():  /long_pathname_so_that_rpms_can_package_the_debug_info/data/driver/MLOpen/src/hipoc/hipoc_program.cpp:304: Code object build failed. Source: naive_conv.cpp
      Aborted (core dumped)
  - name: hipblaslt cannot load its tensile library
    from: https://github.com/ROCm/TheRock/issues/754
    when: run
    cause: hipBLASLt has no kernels
    shows: TensileLibrary_lazy_gfx1101.dat
    output: |
      rocblaslt error: Cannot read "TensileLibrary_lazy_gfx1101.dat": No error
      rocblaslt error: Could not load "TensileLibrary_lazy_gfx1101.dat"
      Error in Linear: CUDA error: HIPBLAS_STATUS_INVALID_VALUE when calling `hipblasLtMatmulAlgoGetHeuristic( ltHandle, computeDesc.descriptor(), Adesc.descriptor(), Bdesc.descriptor(), Cdesc.descriptor(), Cdesc.descriptor(), preference.descriptor(), 1, &heuristicResult, &returnedResult)`
  - name: hip invalid device function
    from: https://github.com/etched-ai/open-oasis/issues/27
    when: run
    cause: no code for this GPU
    shows: invalid device function
    output: |
      Traceback (most recent call last):
        File "/home/user/Desktop/open-oasis/generate.py", line 70, in <module>
          x = vae.encode(x * 2 - 1).mean * scaling_factor
                         ~~^~~
      RuntimeError: HIP error: invalid device function
      HIP kernel errors might be asynchronously reported at some other API call, so the stacktrace below might be incorrect.
      For debugging consider passing AMD_SERIALIZE_KERNEL=3
      Compile with `TORCH_USE_HIP_DSA` to enable device-side assertions.
  - name: torch needs another hip runtime version
    from: https://github.com/aieater/rocm_pytorch_informations/issues/7
    when: run
    cause: libhip_hcc.so.3 of ROCm
    shows: cannot open shared object
    output: |
      ImportError: libhip_hcc.so.3: cannot open shared object file: No such file or directory
  - name: python version not in any configured repository
    from: https://github.com/Huanshere/VideoLingo/issues/526
    when: build
    cause: the base's apt sources have no package python3.10-dev
    shows: python3.10-dev
    output: |
      E: Unable to locate package python3.10-dev
      E: Couldn't find any package by glob 'python3.10-dev'
      E: Unable to locate package python3.10-distutils
  - name: ubuntu's rocm packages outrank amd's
    from: https://github.com/ROCm/ROCm-docker/pull/147
    when: build
    cause: the package rocm-dev has unmet dependencies
    shows: 'Depends: hipcc'
    output: |
      The following packages have unmet dependencies:
       rocm-dev : Depends: hipcc (= 1.1.1.60200-66~24.04) but 5.7.1-3 is to be installed
                  Depends: rocm-cmake (= 0.13.0.60200-66~24.04) but 6.0.0-1 is to be installed
                  Depends: rocm-utils (= 6.2.0.60200-66~24.04) but it is not going to be installed
      E: Unable to correct problems, you have held broken packages.
  - name: end-of-life release gone from the mirrors
    from: https://github.com/bihealth/sodar-server/issues/2220
    when: build
    cause: the apt source http://deb.debian.org/debian buster has no Release file
    shows: does not have a Release file
    output: |
      Ign:1 http://deb.debian.org/debian buster InRelease
      Ign:2 http://deb.debian.org/debian-security buster/updates InRelease
      Ign:3 http://deb.debian.org/debian buster-updates InRelease
      Err:4 http://deb.debian.org/debian buster Release
        404  Not Found [IP: 146.75.122.132 80]
      Err:5 http://deb.debian.org/debian-security buster/updates Release
        404  Not Found [IP: 146.75.122.132 80]
      Err:6 http://deb.debian.org/debian buster-updates Release
        404  Not Found [IP: 146.75.122.132 80]
      Reading package lists...
      E: The repository 'http://deb.debian.org/debian buster Release' does not have a Release file.
      E: The repository 'http://deb.debian.org/debian-security buster/updates Release' does not have a Release file.
      E: The repository 'http://deb.debian.org/debian buster-updates Release' does not have a Release file.
  - name: apt asks for confirmation
    from: https://github.com/NatLibFi/Annif/pull/711
    when: build
    cause: apt asked a question that nobody can answer
    shows: Abort
    output: |
      Reading state information...
      Calculating upgrade...
      The following packages will be upgraded:
        libssl1.1 openssl
      2 upgraded, 0 newly installed, 0 to remove and 0 not upgraded.
      Need to get 2413 kB of archives.
      After this operation, 4096 B disk space will be freed.
      Do you want to continue? [Y/n] Abort.
  - name: submodules not initialised before cmake
    from: https://github.com/beyond-all-reason/RecoilEngine/issues/1670
    when: build
    cause: a part of the source is missing
    shows: does not contain a CMakeLists.txt
    output: |
      CMake Error at rts/lib/CMakeLists.txt:100 (add_subdirectory):
        The source directory

          /spring/rts/lib/lunasvg

        does not contain a CMakeLists.txt file.


      CMake Error at rts/lib/CMakeLists.txt:104 (add_subdirectory):
        The source directory

          /spring/rts/lib/RmlUi

        does not contain a CMakeLists.txt file.
  - name: compiler does not know the gpu target
    from: https://github.com/rocm-arch/rocm-arch/issues/870
    when: build
    cause: the image's compiler does not know the target gfx1100
    shows: invalid target ID
    output: |
      [ 13%] Built target link_libhsa-runtime64.so
      [ 14%] BUILDING bitcode for ocl_blit_object_gfx904...
      [ 15%] BUILDING bitcode for ocl_blit_object_gfx906...
      clang-14: error: invalid target ID 'gfx1100'; format is a processor name followed by an optional colon-delimited list of features followed by an enable/disable sign (e.g., 'gfx908:sramecc+:xnack-')
      make[2]: *** [core/runtime/trap_handler/CMakeFiles/amd_trap_handler_v2.dir/build.make:112: core/runtime/trap_handler/kCodeTrapHandlerV2_11.hsaco] Error 1
      make[2]: *** Waiting for unfinished jobs....
  - name: python headers missing
    from: https://github.com/Mebus/restatic/issues/2
    when: build
    cause: Python's header Python.h is missing
    shows: Python.h
    output: |2
        psutil/_psutil_common.c:9:10: fatal error: Python.h: No such file or directory
         #include <Python.h>
                  ^~~~~~~~~~
        compilation terminated.
        error: command 'x86_64-linux-gnu-gcc' failed with exit status 1

        ----------------------------------------
        Failed building wheel for psutil
  - name: copy source not in the build context
    from: https://github.com/tolyo/open-outcry/issues/2
    when: build
    cause: a file that is to be copied is not in the build's context
    shows: not found
    output: |
      failed to solve: failed to compute cache key: failed to calculate checksum of ref moby::cyg61taxcu8c9skxxzv7qtf6i: "/.docker": not found
  - name: ssh submodule url inside a build
    from: https://github.com/Python-Nairobi/pynbo-blog/pull/14
    when: build
    cause: a repository has an SSH address
    shows: Host key verification
    output: |
      Cloning into 'pure-pynbo'...
      Host key verification failed.
      fatal: Could not read from remote repository.

      Please make sure you have the correct access rights
      and the repository exists.
      Clone of 'git@github.com:Python-Nairobi/pure-pynbo.git' into submodule path 'pure-pynbo' failed
      The command '/bin/sh -c git submodule update --init --recursive' returned a non-zero code: 1
  - name: clone cut off in transfer
    from: https://github.com/LINCnil/pia-back/issues/273
    when: build
    cause: git's transfer broke off
    shows: RPC failed
    output: |
      Cloning into 'pia'...
      remote: Enumerating objects: 24689, done.
      remote: Counting objects: 100% (318/318), done.
      remote: Compressing objects: 100% (190/190), done.
      error: RPC failed; curl 92 HTTP/2 stream 5 was not closed cleanly: CANCEL (err 8)
      error: 23 bytes of body are still expected
      fetch-pack: unexpected disconnect while reading sideband packet
      fatal: early EOF
      fatal: fetch-pack: invalid index-pack output
  - name: submodule commit never pushed
    from: https://github.com/nthdimtech/signet-client/issues/151
    when: build
    cause: the repository has no such commit
    shows: not our ref
    output: |
      fatal: remote error: upload-pack: not our ref 33d8469755d6199ceefc30871d8261034f39fc84
      Fetched in submodule path 'signet-base', but it did not contain 33d8469755d6199ceefc30871d8261034f39fc84. Direct fetching of that commit failed.
  - name: torch and torchvision pins conflict
    from: https://github.com/xmos/ai_tools/issues/969
    when: build
    cause: pip found no versions that satisfy all the packages together
    shows: conflicting dependencies
    output: |
      INFO: pip is looking at multiple versions of torchvision to determine which version is compatible with other requirements. This could take a while.
      ERROR: Cannot install -r /tmp/requirements.txt (line 2) and torch==1.13.1 because these package versions have conflicting dependencies.

      The conflict is caused by:
          The user requested torch==1.13.1
          torchvision 0.13.0 depends on torch==1.12.0

      To fix this you could try to:
      1. loosen the range of package versions you've specified
      2. remove package versions to allow pip to attempt to solve the dependency conflict

      ERROR: ResolutionImpossible: for help visit https://pip.pypa.io/en/latest/topics/dependency-resolution/#dealing-with-dependency-conflicts
  - name: truncated wheel download fails the hash check
    from: https://github.com/pytorch/pytorch/issues/78420
    when: build
    cause: a download does not have the hash that pip expects
    shows: DO NOT MATCH
    output: |
      Collecting torch==1.6.0
        Downloading torch-1.6.0-cp37-cp37m-manylinux1_x86_64.whl (748.8 MB)
           ━━━━━━━━━━━━━━━━━━━━━━━━━╸            520.6/748.8 MB 677.3 kB/s eta 0:05:37
      ERROR: THESE PACKAGES DO NOT MATCH THE HASHES FROM THE REQUIREMENTS FILE. If you have updated the package versions, please update the hashes. Otherwise, examine the package contents carefully; someone may have tampered with them.
          torch==1.6.0 from https://files.pythonhosted.org/packages/5d/5e/35140615fc1f925023f489e71086a9ecc188053d263d3594237281284d82/torch-1.6.0-cp37-cp37m-manylinux1_x86_64.whl#sha256=87d65c01d1b70bb46070824f28bfd93c86d3c5c56b90cbbe836a3f2491d91c76 (from -r requirements.txt (line 12)):
              Expected sha256 87d65c01d1b70bb46070824f28bfd93c86d3c5c56b90cbbe836a3f2491d91c76
                   Got        98d755d3a96979fef4e79c87f3868796487c1802748f667fd4b3c965b127d6fa
  - name: image python too old for the package
    from: https://github.com/facebookresearch/detectron2/issues/4394
    when: build
    cause: the package detectron2 needs Python >=3.7
    shows: different Python
    output: |
      ERROR: Package 'detectron2' requires a different Python: 3.6.9 not in '>=3.7'
  - name: old pyyaml built with cython 3
    from: https://github.com/uc-cdis/cloud-automation/pull/2292
    when: build
    cause: the package's setup does not work with this version of setuptools
    shows: cython_sources
    output: |2
                raise AttributeError(attr)
            AttributeError: cython_sources
            [end of output]
  - name: new setuptools with old packaging
    from: https://github.com/pypa/setuptools/issues/4483
    when: build
    cause: packaging is too old
    shows: strip_trailing_zero
    output: |
      Preparing metadata (setup.py) ... error
      error: subprocess-exited-with-error

      × python setup.py egg_info did not run successfully.
      ...
      TypeError: canonicalize_version() got an unexpected keyword argument 'strip_trailing_zero'
  - name: cuda_home not set for an extension
    from: https://github.com/shirgur/UMIS/issues/5
    when: build
    cause: a package wants CUDA's toolkit and nvcc
    shows: CUDA_HOME
    output: |
      Traceback (most recent call last):
        File "morphologicalpool/setup.py", line 9, in <module>
          'morphpool_cuda_kernel.cu',
        File "/home/user/anaconda3/lib/python3.7/site-packages/torch/utils/cpp_extension.py", line 479, in CUDAExtension
          library_dirs += library_paths(cuda=True)
        File "/home/user/anaconda3/lib/python3.7/site-packages/torch/utils/cpp_extension.py", line 558, in library_paths
          if (not os.path.exists(_join_cuda_home(lib_dir)) and
        File "/home/user/anaconda3/lib/python3.7/site-packages/torch/utils/cpp_extension.py", line 1216, in _join_cuda_home
          raise EnvironmentError('CUDA_HOME environment variable is not set. '
      OSError: CUDA_HOME environment variable is not set. Please set it to your CUDA install root.
  - name: transformerengine finds no cudnn header
    from: https://github.com/NVIDIA/TransformerEngine/issues/918
    when: build
    cause: the source includes cudnn.h
    shows: cudnn.h
    output: |
      conda/envs/megatron/lib/python3.10/site-packages/torch/include/ATen/cudnn/cudnn-wrapper.h:3:10: fatal error: cudnn.h: No such file or directory
                3 | #include <cudnn.h>
                  |          ^~~~~~~~~
  - name: nvcc too old for the gpu
    from: https://github.com/erikwijmans/Pointnet2_PyTorch/issues/91
    when: build
    cause: the image's CUDA or PyTorch does not know the architecture compute_75
    shows: compute_75
    output: |
      nvcc fatal   : Unsupported gpu architecture 'compute_75'
      error: command '/usr/local/cuda-8.0/bin/nvcc' failed with exit status 1
  - name: triton finds no c compiler
    from: https://github.com/jamiepine/voicebox/issues/877
    when: run
    cause: Triton or torch.compile found no C compiler
    shows: C compiler
    output: |
      RuntimeError: Failed to find C compiler. Please specify via CC environment variable or set triton.knobs.build.impl.
  - name: hip out of memory
    from: https://github.com/pinokiofactory/flux-webui/issues/25
    when: run
    cause: it ran out of GPU memory
    shows: HIP out of memory
    output: |
      torch.OutOfMemoryError: HIP out of memory. Tried to allocate 80.00 MiB. GPU 0 has a total capacity of 15.98 GiB of which 84.00 MiB is free. Of the allocated memory 15.44 GiB is allocated by PyTorch, and 267.59 MiB is reserved by PyTorch but unallocated. If reserved but unallocated memory is large try setting PYTORCH_HIP_ALLOC_CONF=expandable_segments:True to avoid fragmentation.  See documentation for Memory Management  (https://pytorch.org/docs/stable/notes/cuda.html#environment-variables)
  - name: docker has no gpu device driver
    from: https://github.com/OpenBMB/XAgent/issues/273
    when: run
    cause: Docker has no way to pass NVIDIA GPUs
    shows: device driver
    output: |
      docker: Error response from daemon: could not select device driver "" with capabilities: [[gpu]].
      ERRO[0000] error waiting for container:
  - name: torch sees no hip gpu
    from: https://github.com/ROCm/hip/issues/3799
    when: run
    cause: HIP sees no GPU
    shows: No HIP GPUs
    output: |
      Traceback (most recent call last):
        File "/home/user/project/pytorch/test/test_nn.py", line 43, in <module>
          from torch.testing._internal.common_device_type import dtypesIfMPS, instantiate_device_type_tests, dtypes, \
        File "/home/user/project/pytorch/torch/testing/_internal/common_device_type.py", line 1972, in <module>
          if torch.version.hip and "gfx94" in torch.cuda.get_device_properties(0).gcnArchName:
        File "/home/user/project/pytorch/torch/cuda/__init__.py", line 587, in get_device_properties
          _lazy_init()  # will define _get_device_properties
        File "/home/user/project/pytorch/torch/cuda/__init__.py", line 383, in _lazy_init
          torch._C._cuda_init()
      RuntimeError: No HIP GPUs are available
  - name: hip platform macro undefined
    from: https://github.com/OPM/opm-simulators/issues/6874
    when: build
    cause: without naming a platform
    shows: Must define
    output: |
      In file included from /home/user/src/dune/opm/opm-simulators/opm/simulators/linalg/gpubridge/Misc.hpp:5,
                       from /home/user/src/dune/opm/opm-simulators/opm/simulators/linalg/gpubridge/Misc.cpp:3:
      /usr/include/hip/hip_runtime_api.h:6711:2: error: #error ("Must define exactly one of __HIP_PLATFORM_AMD__ or __HIP_PLATFORM_NVIDIA__");
       6711 | #error("Must define exactly one of __HIP_PLATFORM_AMD__ or __HIP_PLATFORM_NVIDIA__");
            |  ^~~~~
      /usr/include/hip/hip_runtime_api.h:6736:61: error: ‘hipHostMallocDefault’ was not declared in this scope
       6736 |                                        unsigned int flags = hipHostMallocDefault) {
            |                                                             ^~~~~~~~~~~~~~~~~~~~
  - name: rocm apt repository key missing
    from: https://github.com/Grench6/RX580-rocM-tensorflow-ubuntu20.4-guide/issues/11
    when: build
    cause: a source is not signed with a key that apt has
    shows: NO_PUBKEY
    output: |
      Get:4 http://es.archive.ubuntu.com/ubuntu focal-updates InRelease [114 kB]
      Err:2 http://repo.radeon.com/rocm/apt/3.5.1 xenial InRelease
        The following signatures couldn't be verified because the public key is not available: NO_PUBKEY 9386B48A1A693C5C
      Get:5 http://es.archive.ubuntu.com/ubuntu focal-backports InRelease [101 kB]
      Reading package lists... Done
      W: GPG error: http://repo.radeon.com/rocm/apt/3.5.1 xenial InRelease: The following signatures couldn't be verified because the public key is not available: NO_PUBKEY 9386B48A1A693C5C
      E: The repository 'http://repo.radeon.com/rocm/apt/3.5.1 xenial InRelease' is not signed.
      N: Updating from such a repository can't be done securely, and is therefore disabled by default.
      N: See apt-secure(8) manpage for repository creation and user configuration details.
  - name: compiler does not know the gfx target
    from: https://github.com/ROCm/MIVisionX/pull/1165
    when: build
    cause: the image's compiler does not know the target gfx941
    shows: gfx941
    output: |
      clang-16: error: invalid target ID 'gfx941'; format is a processor name followed by an optional colon-delimited list of features followed by an enable/disable sign (e.g., 'gfx908:sramecc+:xnack-')
      make[2]: *** [src/modules/CMakeFiles/modules.dir/build.make:560: src/modules/CMakeFiles/modules.dir/hip/hip_color_model_conversions.cpp.o] Error 1
  - name: native offload arch with no gpu
    from: https://github.com/state-spaces/mamba/issues/717
    when: build
    cause: the build was given no GPU target
    shows: cannot determine
    output: |
      clang++: error: cannot determine amdgcn architecture: /opt/rocm/lib/llvm/bin/amdgpu-arch: ; consider passing it via '--offload-arch'
  - name: no permission on /dev/kfd
    from: https://github.com/ROCm/ROCm-docker/issues/116
    when: run
    cause: your user may not open /dev/kfd in the container
    shows: Permission denied
    output: |
      ROCk module is loaded
      Unable to open /dev/kfd read-write: Permission denied
      Failed to get user name to check for video group membership
  - name: rocblas has no tensile library for the gpu
    from: https://github.com/ROCm/legacy-rocm-build/issues/2719
    when: run
    cause: rocBLAS could not load its Tensile library for this GPU
    shows: TensileLibrary.dat
    output: |
      main: build = 1641 (6744dbe)
      main: built with cc (Ubuntu 11.4.0-1ubuntu1~22.04) 11.4.0 for x86_64-linux-gnu
      main: seed  = 1702592822

      rocBLAS error: Cannot read /opt/rocm-5.7.0/lib/rocblas/library/TensileLibrary.dat: Illegal seek for GPU arch : gfx1103
       List of available TensileLibrary Files :
      "/opt/rocm-5.7.0/lib/rocblas/library/TensileLibrary_lazy_gfx941.dat"
      "/opt/rocm-5.7.0/lib/rocblas/library/TensileLibrary_lazy_gfx900.dat"
      "/opt/rocm-5.7.0/lib/rocblas/library/TensileLibrary_lazy_gfx908.dat"
      "/opt/rocm-5.7.0/lib/rocblas/library/TensileLibrary_lazy_gfx1102.dat"
  - name: libamdhip64 needs an executable stack
    from: https://github.com/AUTOMATIC1111/stable-diffusion-webui/issues/17051
    when: run
    cause: a library asks for an executable stack
    shows: executable stack
    output: |
      ImportError: libamdhip64.so: cannot enable executable stack as shared object requires: Invalid argument
