# The earliest line of the failed step that any rule matches gives the cause, and on that line the first rule does.
# \1 stands for the first group. Every rule has its own advice, and a case in tests/diagnoses/cases.yaml.
format: 1
failures:
  # Memory
  - match: 'Killed signal terminated program|unable to execute command: Killed|internal compiler error: Killed|terminated with signal 9\b|^ *Killed$|line \d+: +\d+ Killed\b|\*\*\* \[[^\]]+\] (?:Killed|Error 137)$'
    cause: a process was killed, most likely for lack of memory
    advice: Build with fewer jobs, or on a host with more free memory. MAX_JOBS under a component's env sets its job count.
    fix: fewerJobs
  - match: 'out of memory allocating \d|virtual memory exhausted|LLVM ERROR: out of memory|^ *MemoryError$'
    cause: a process ran out of memory
    advice: Free memory on the host, or build with fewer jobs. MAX_JOBS under a component's env sets its job count.
    fix: fewerJobs
  - match: '^exit code 137$'
    cause: its command was killed, most likely for lack of memory
    advice: Unless someone stopped it on the host, build with fewer jobs or on a host with more free memory.
    fix: fewerJobs

  # Disk. Running out of inodes gives the same message as running out of bytes.
  - match: '(?i)no space left on device|disk quota exceeded|You don''t have enough free space in'
    cause: the disk where the engine stores images is full
    advice: Free space there, for example by removing images you no longer need. If it shows free space, it is out of inodes or over a quota.
    fix: freeSpace
  - match: 'insufficient UIDs or GIDs available in user namespace'
    cause: your account has too few subordinate ids for Podman to unpack the image
    advice: An administrator must give you a range in /etc/subuid and /etc/subgid; the host's page has the command. Then run 'podman system migrate' there.
  - match: 'failed to register layer(?!.*(?:not permitted|not supported|invalid argument|permission denied))'
    cause: the engine could not unpack a layer, most likely for lack of space or inodes
    advice: Remove images you no longer need from the host, then build again.
    fix: freeSpace

  # The engine
  - match: 'unknown flag: --progress|buildx component is missing or broken'
    cause: Docker on the host has no working buildx plugin
    advice: Install docker-buildx there (docker-buildx-plugin for Docker's own packages), then refresh the host.
  - match: '/var/lib/snapd/void'
    cause: Docker on the host is a snap, and can't read the build's folder
    advice: Install Docker from the distribution's or Docker's own packages, or use Podman on that host.
  - match: 'the client connection is closing'
    cause: the engine's client lost its connection to the daemon
    advice: See whether Docker was restarted on the host, then build again. Finished steps are cached.
  - match: 'network bridge not found|slirp4netns failed|could not find (?:slirp4netns|pasta)'
    cause: the engine has no network of its own
    advice: Build on the host's network. The host's settings can make that the default.
    fix: hostNetwork

  # Registries. The engine pulls over the host's network anyway, so these offer no fix.
  - match: 'toomanyrequests|/v2/\S+: 429 Too Many|reading manifest .*(?:StatusCode: 429|too many requests)|parsing HTTP 429 response'
    cause: the registry is limiting how much this host may pull
    advice: Log in to the registry on the host, or wait and build again. A base that is already on the host needs no pull.
  - match: '/v2/\S+: 403 Forbidden|reading manifest .*StatusCode: 403|parsing HTTP 403 response'
    cause: the registry refuses this host (status 403)
    advice: Log in to the registry on the host, with an account that may read the image. A proxy or a firewall on the way may also be what refuses.
  - match: 'manifest unknown|manifest for \S+ not found|failed to resolve (?:reference|source metadata for) .*: not found$|no basic auth credentials|pull access denied|requested access to the resource is denied'
    cause: the registry has no such image, or wants a login
    advice: Check the image's name and tag. For a private image, log in to the registry on the host.
  - match: '/v2/\S*: dial tcp: lookup'
    cause: the host could not look up a server's name
    advice: Check the registry's name in the base, and the host's DNS and proxy settings. Without a network, use a base that is already on the host.
  - match: '/v2/\S*: (?:dial tcp |proxyconnect |context deadline exceeded|net/http: (?:TLS handshake timeout|request canceled))'
    cause: the host could not reach the registry
    advice: Check the registry's address and port in the base, and the firewall and the engine's proxy settings on the host.
  - match: 'server gave HTTP response to HTTPS client|/v2/\S*: (?:tls: failed to verify|x509: )'
    cause: the registry has no certificate that the engine trusts
    advice: Give the engine on the host the registry's CA certificate, or list the registry as insecure in the engine's settings.

  # The network, as a step sees it
  - match: 'Temporary failure resolving|Could not resolve (?:host|proxy|'')|\[Errno -[235]\] |fatal: unable to look up|unable to resolve host address|dial tcp: lookup|(?<!: )Temporary failure in name resolution'
    cause: the host could not look up a server's name
    advice: Check the name, and the host's DNS. If only containers can't look it up, build on the host's network; behind a proxy, set https_proxy in your profile on the host.
    fix: hostNetwork
  - match: 'Network is unreachable|No route to host|Connection timed out|connection timed out|ConnectTimeoutError'
    cause: the build could not reach a server
    advice: If the host itself reaches it, build on the host's network. Otherwise set http_proxy and https_proxy in your profile on the host, or list a server that it reaches under mirrors.
    fix: hostNetwork
  - match: 'errno=Connection refused|\[Errno 111\] Connection refused|\(111: Connection refused\)|Failed to connect to \S+ port \d+'
    cause: a server did not accept the build's connection
    advice: Check its address and port, and that it is running. A mirror or proxy on the host's own 127.0.0.1 can be reached only on the host's network.
    fix: hostNetwork
  - match: 'CERTIFICATE_VERIFY_FAILED|SSL certificate problem|server (?:certificate )?verification failed|Certificate verification failed|ERROR: cannot verify \S+ certificate'
    cause: the image does not trust a server's TLS certificate
    advice: Behind a proxy that inspects TLS, use a base that has its CA certificate, and point PIP_CERT under env at it. Also check the host's clock.
  - match: 'failed to GET \S+ with status (\d+)|invalid response status (\d+)|ERROR: HTTP error (\d+) while getting'
    cause: the server answered the download with status \1\2\3
    advice: Check the URL, and the version that is a part of it.

  # git
  - match: '^error: the Git LFS files of (\S+) could not be fetched'
    cause: the files that \1 keeps in Git LFS could not be fetched
    advice: A mirror or a git:// source may have no LFS server. Give the https:// address. If the build needs none of those files, set GIT_LFS_SKIP_SMUDGE to 1 under the component's env.
  - match: 'could not read Username|Authentication failed for'
    cause: a repository wants a login
    advice: Add a secret that holds a token for it to the recipe, and name it as the component's secret.
  - match: 'fatal: repository ''\S+'' not found|access denied or repository not exported'
    cause: the server has no such repository
    advice: Check the component's source, and any entry under mirrors that applies to it.
  - match: 'not our ref|reference is not a tree|unable to read tree'
    cause: the repository has no such commit
    advice: Check the commit, and that it has been pushed.
  - match: 'fatal: Remote branch (\S+) not found in upstream|[Cc]ouldn''t find remote ref (\S+)|error: pathspec ''([^'']+)'' did not match any file'
    cause: the repository has no branch or tag \1\2\3
    advice: Set the version to a branch or tag that the repository has. A mirror may lag behind its origin.
  - match: '[Dd]id you (?:forget to )?run .?git submodule update|does not contain a CMakeLists\.txt file'
    cause: a part of the source is missing, most likely a submodule
    advice: Give the component a git repository as its source, since archives usually leave submodules out. A step that clones by itself needs --recurse-submodules.
  - match: '^error: patch failed: (\S+)|^error: (\S+): patch does not apply'
    cause: the patch does not fit \1\2
    advice: Make the patch anew against this version of the source.

  # apt
  - match: 'Unable to locate package (\S+)|Package ''(\S+)'' has no installation candidate'
    cause: the base's distribution has no package \1\2
    advice: Check the package's name, or choose a base whose distribution has it.
  - match: 'apt-get: (?:command )?not found|^error: the base has no apt'
    cause: a package is missing and the base has no apt to install it
    advice: Choose a base built on Debian or Ubuntu, or one that already has what the step needs.

  # pip and Python
  - match: '^error: (\S+) (\S+) for ROCm was swapped for (\S+)'
    cause: a step swapped ROCm's \1 \2 for \3
    advice: Find the step that installs it. If that is what you want, list the package under 'replaces' in the recipe.
  - match: 'The user requested \(constraint\) (torch\S*|\S*triton\S*|rocm\S*|jax\S*)=='
    cause: a package wants another \1 than the one for ROCm that the image has
    advice: Choose a version of that package which accepts it. To swap it on purpose, list it under 'replaces' in the recipe.
  # pip's last line about a conflict. Its first would hide the rule above.
  - match: 'ERROR: ResolutionImpossible'
    cause: pip found no versions that satisfy all the packages together
    advice: The log lists the requirements that conflict. Loosen or change one of those versions under pip or components.
  - match: 'The repository located at (\S+) is not a trusted or secure host'
    cause: pip ignored the index at \1, which has no TLS
    advice: Use its https:// address. If it has none and you trust the network, set PIP_TRUSTED_HOST to its name under env.
  - match: 'No matching distribution found for (\S+)'
    cause: pip found no version of \1 for this Python
    advice: Check the package's name and version, and that the host reaches the package index.
  - match: 'Package ''([^'']+)'' requires a different Python: (\S+) not in ''([^'']+)'''
    cause: the package \1 needs Python \3, and the image has \2
    advice: Choose a base with such a Python, or a version of the package that supports this one.
  - match: 'ERROR: (\S+\.whl) is not a supported wheel on this platform'
    cause: the wheel \1 is for another Python or platform
    advice: Choose the wheel whose name has the image's Python version, such as cp312 for 3.12.
  - match: 'error: externally-managed-environment'
    cause: pip may not install into the distribution's own Python
    advice: List the package under pip, or set PIP_BREAK_SYSTEM_PACKAGES to 1 under env.
  - match: 'RECORD file not found|no RECORD file was found|It is a distutils installed project'
    cause: pip can't replace a package that the distribution installed
    advice: Leave that package at its version, or install it in a run step with pip's --ignore-installed.
  - match: 'THESE PACKAGES DO NOT MATCH THE HASHES'
    cause: a download does not have the hash that pip expects
    advice: Build again, in case it was cut short. If it fails again, find out why the file on the index or mirror has changed before you update the hash.
  - match: 'Neither ''setup\.py'' nor ''pyproject\.toml'' found|does not appear to be a Python project'
    cause: the source has no setup.py or pyproject.toml at its top
    advice: Check the component's source and kind. For a package in a subfolder, use the kind script.
  - match: 'ModuleNotFoundError: No module named ''([^'']+)'''
    cause: Python has no module \1
    advice: Check its name. If a check imports it, add it to the recipe under pip. If a build does, add it to the build requirements in that package's pyproject.toml.

  # ROCm
  - match: 'invalid target ID ''(gfx\w+)|unsupported HIP gpu architecture: (gfx\w+)|cannot find ROCm device library for (gfx\w+)'
    cause: the image's compiler does not know the target \1\2\3
    advice: Use a base with a newer ROCm, or set targets to GPUs that this compiler knows.
  - match: 'rocprof-trace-decoder library path not found'
    cause: rocprofv3 has no decoder for thread traces
    advice: Add rocprof-trace-decoder under components.

  # Compilers. Files called conftest and _configtest are probes, which may fail in a healthy build.
  - match: '^(?![^:]*conf(?:ig)?test\.)[^:]*+(?::\d+){0,2}: fatal error: ''?([\w./+-]+)''?(?:: No such file or directory| file not found)'
    cause: the header \1 is missing
    advice: Add the -dev package that provides it under apt.
  - match: 'internal compiler error: |PLEASE submit a bug report to|frontend command failed (?:due to signal|with exit code (?:70|13[49]))'
    cause: the compiler crashed
    advice: Try a base with another version of the compiler or of ROCm, or another version of the component.
  - match: '^(?:[^:]*/| *+)([^:/]++):(\d+):\d+: error: .* \[-Werror[=,](?:-W)?([^\]]+)\]$'
    cause: the warning \3 in \1, line \2, counts as an error
    advice: Choose a version of the component that was made for this compiler, or take -Werror out with a patch or one of its options.
  - match: '^(?:[^:]*/| *+)(?!_?conf(?:ig)?test\.)([^:/]++):(\d+):\d+: (?:fatal )?error: (.+?)(?:; did you mean .*|[.?]+)?$'
    cause: 'the compiler rejected \1, line \2: \3'
    advice: Choose a version of the component that suits the image's compiler, ROCm and PyTorch, or correct the source under patches.

  # Linkers and the loader
  - match: ': cannot find -l([^\s:]+)|error: unable to find library -l(\S+)'
    cause: the linker found no library lib\1\2
    advice: Add the -dev package that provides it under apt. If the image has it, set LIBRARY_PATH to its folder under the component's env.
  - match: ': undefined reference to [`'']([^'']+)''|error: undefined (?:hidden |protected )?symbol: (.+)'
    cause: the linker found no definition of \1\2
    advice: A library is left out of the link, or is another version than its headers. Choose versions of the component and its dependencies that belong together.
  - match: ': multiple definition of [`'']([^'']+)''|error: duplicate symbol: (.+)'
    cause: the linker found more than one definition of \1\2
    advice: Choose a newer version of the component, or correct it under patches. Older C code may only need -fcommon in CFLAGS under its env.
  - match: '(?:error while loading shared libraries|ImportError|OSError): (\S+): cannot open shared object file'
    cause: the library \1 could not be loaded
    advice: Add the package that provides it under apt. If the image has it, add its folder to LD_LIBRARY_PATH under env.
  - match: '(?:symbol lookup error|ImportError|OSError): (?:\S*/)?([^\s/]+): undefined symbol: '
    cause: the file \1 needs a symbol that the image's libraries lack
    advice: Build it from source as a component, or choose a release that was made for the image's PyTorch and ROCm.

  # CMake
  - match: 'CMake (\S+) or higher is required\. +You are running version (\S+)'
    cause: the source needs CMake \1, and the image has \2
    advice: Choose a base with a newer CMake, or an older version of the component.
  - match: 'Compatibility with CMake < (\S+) has been removed'
    cause: the source was written for a CMake before \1, which the image's no longer supports
    advice: Set CMAKE_POLICY_VERSION_MINIMUM to 3.5 under the component's env, or choose a newer version of it.
  - match: 'No CMAKE_(\w+)_COMPILER could be found|^ +The CMAKE_(\w+)_COMPILER:$|Could not find (?:the )?compiler (?:set|specified) in (?:the )?environment variable (\w+)'
    cause: CMake found no compiler for \1\2\3
    advice: Add the compiler under apt, or name its path under the component's env. HIP needs a base or a rocm with ROCm's compiler.
  # For a package that is optional, the line starts with "-- ".
  - match: '^ +Could NOT find ([\w.+-]*\w)'
    cause: CMake did not find a suitable \1
    advice: Add its -dev package under apt, or switch off the option that needs it.
  # The next line names the package, but reads the same under a warning about one that is optional.
  - match: 'CMake Error at (?:\S*/)?([^\s/]+):(\d+) \(find_package\)'
    cause: CMake did not find the package that \1, line \2, asks for
    advice: Add the package that the output names under apt or components. If the image has it, set CMAKE_PREFIX_PATH under the component's env.
  - match: '^ +(?:A required package was|The following required packages were) not found'
    cause: pkg-config did not find a package that CMake needs
    advice: Add the -dev package for the module that the output names under apt, or set PKG_CONFIG_PATH under the component's env.
  - match: 'does not appear to contain CMakeLists\.txt'
    cause: the source has no CMakeLists.txt at its top
    advice: Check the component's source and kind. For a project in a subfolder, use the kind script.

  # configure. Its line "error: in `FOLDER':" only leads up to the message.
  - match: 'configure: error: (?!in [`''])(.*[^.\s])'
    cause: 'configure stopped: \1'
    advice: Add what it asks for under apt, or change the component's options. The lines before it say what it looked for.

  # Configure scripts print this for tools that they can do without.
  - match: 'sh: (?:line )?\d+: (\S+): (?:command )?not found|make(?:\[\d+\])?: ([^\s:]+): (?:No such file or directory|Command not found)'
    cause: the image has no command \1\2
    advice: Check its spelling, or add the package that provides it under apt or pip.
    onlyAtEnd: true

  # The lines after this one say more, and a rule above may know them.
  - match: 'CMake Error at (?:\S*/)?([^\s/]+):(\d+)'
    cause: CMake stopped at \1, line \2
    advice: The lines after CMake's error say why. Change the component's options or version, or correct it under patches.
    lastResort: true
  # Builds that succeed print these too.
  - match: '\b(?:AMD)?GPU_TARGETS was not set, and'
    cause: CMake was given no GPU targets, and a build sees no GPU to detect
    advice: Set targets in the recipe, and have the step pass them to CMake with -DGPU_TARGETS="$GPU_TARGETS".
    lastResort: true
  - match: '\[output clipped'
    cause: BuildKit dropped a part of its output, and the error may have been in it
    advice: Set BUILDKIT_STEP_LOG_MAX_SIZE and BUILDKIT_STEP_LOG_MAX_SPEED to -1 for the host's Docker daemon, or make the step print less. Then build again.
    lastResort: true

# Lines that report an error, and don't just mention one. They serve "Next error", and the excerpt when no rule matches.
# In a log, a line may start with BuildKit's "#12 3.456 ".
errorLines:
  - '^==> \[check \d+ failed\]'
  # These two match nothing. They pass over the source that a compiler quotes, and the text of its warnings and notes.
  - '^(?:#\d+ [\d.]+ )? *\d+ \| .*(*SKIP)(*FAIL)'
  - ':\d+: (?:warning|note): .*(*SKIP)(*FAIL)'
  - '(?<![\w./="''`-])(?:[Ee]rror|ERROR|[Ff]atal|FATAL|FAILED):(?!:| pip''s dependency resolver| ''Failed to )'
  - '\w(?:Error|Exception): '
  - '^(?:#\d+ [\d.]+ )? *(?:E: |Exception: |[A-Z]\w+Error$)'
  - 'CMake Error'
  - ': \*\*\* (?!Waiting for unfinished|Deleting )'
  - ': (?:undefined reference to|multiple definition of|cannot find -l)'
  - 'Segmentation fault'
  - '\bKilled(?:$| {2})'
  - 'error while loading shared libraries'

# Error lines that only say that something else failed. Any other error line is likelier.
vagueErrors:
  - 'subprocess-exited-with-error|metadata-generation-failed|legacy-install-failure|failed-wheel-build-for-install'
  - 'Failed building wheel|ERROR: (?:Could not build wheels|Failed to build)'
  - 'CalledProcessError: |error: [Cc]ommand .* (?:failed with exit|returned non-zero exit)|Error compiling objects for extension'
  - 'ld returned \d+ exit status|linker command failed'
  - ': \*\*\* .*Error \d+'
  - '^ *FAILED: '
  - 'CMake Error at '
  - 'ChildFailedError: |ProcessExitedException: |ProcessRaisedException: |^srun: error: '
  - 'configure: error: in [`'']'
  - 'Sub-process \S+ returned an error code'
  # Builds ask git for their version, and carry on without it.
  - 'fatal: (?:not a git repository|No names found|No tags can describe|no tag exactly matches)'

warningLines:
  - '(?<![\w./="''`-])(?:[Ww]arning|WARNING|WARN):(?!:)'
  - '\wWarning: '
  - '^(?:#\d+ [\d.]+ )? *W: '
  - 'CMake (?:Deprecation )?Warning'
  - 'DEPRECATION: '

# Warnings that say nothing about the image.
ignoredWarnings:
  - 'Running pip as the ''root'' user'
  - 'update-alternatives: warning: (skip creation|forcing)'
  - 'WARNING: Skipping \S+ as it is not installed'
  - 'filtering not recognized by server'
  - 'IPv4 forwarding is disabled'
  - '\.(m4|ac):\d+: warning:'
  - 'warning: (ar: .u. modifier|relinking|remember to run|''[^'']*'' has not been installed)'
  - 'configure: WARNING: (doxygen|.* was explicitly disabled|CUDA not found|GDR_COPY not found)'
  - 'SetuptoolsDeprecationWarning'
  - 'build_py: byte-compiling is disabled|install_lib: byte-compiling is disabled'
