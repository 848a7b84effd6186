# The earliest line of the failed step that any rule matches gives the cause. \1 stands for the first group.
format: 1
failures:
  - match: '(?i)no space left on device'
    cause: the disk where the engine stores images is full
    advice: Free space there, for example by removing images you no longer need, then build again.
  - match: 'toomanyrequests'
    cause: the registry is limiting how much this host may pull
    advice: Log in to the registry on the host, or wait and build again.
  - match: 'manifest unknown|manifest for \S+ not found|pull access denied|requested access to the resource is denied'
    cause: the registry has no such image, or wants a login
    advice: Check the base's name and tag. For a private image, log in to the registry on the host.
  - match: 'Temporary failure resolving|Temporary failure in name resolution|Could not resolve host|no such host|dial tcp: lookup'
    cause: the host could not look up a server's name
    advice: Check the host's network, DNS and proxy settings. Without a network, use a base that is already on the host and a mirror as the source.
  - match: 'Unable to locate package (\S+)|Package ''(\S+)'' has no installation candidate'
    cause: the base's distribution has no package \1\2
    advice: Check the package's name, or choose a base whose distribution has it.
  - match: 'apt-get: (?:command )?not found'
    cause: a package is missing and the base has no apt to install it
    advice: Choose a base built on Debian or Ubuntu, or one that already has what the step needs.
  - match: '^error: (\S+) (\S+) for ROCm was swapped for (\S+)'
    cause: a step swapped ROCm's \1 \2 for \3
    advice: Find the step that installs it. If that is what you want, list the package under 'replaces' in the recipe.
  - match: 'The user requested \(constraint\) (torch\S*|\S*triton\S*|rocm\S*|jax\S*)=='
    cause: a package wants another \1 than the one for ROCm that the image has
    advice: Choose a version of that package which accepts it. To swap it on purpose, list it under 'replaces' in the recipe.
  - match: '^error: patch failed: (\S+)|^error: (\S+): patch does not apply'
    cause: the patch does not fit \1\2
    advice: Make the patch anew against this version of the source.
  - match: 'could not read Username|Authentication failed for'
    cause: a repository wants a login
    advice: Add a secret that holds a token for it to the recipe, and name it as the component's secret.
  - match: 'No matching distribution found for (\S+)'
    cause: pip found no version of \1 for this Python
    advice: Check the package's name and version, and that the host reaches the package index.
  - match: 'ModuleNotFoundError: No module named ''([^'']+)'''
    cause: Python has no module \1
    advice: Check its name. A package's build needs it in the base or among the requirements in its pyproject.toml; a check needs it under pip or components.
  - match: 'invalid target ID ''(gfx\w+)|unsupported HIP gpu architecture: (gfx\w+)|cannot find ROCm device library for (gfx\w+)'
    cause: the image's compiler does not know the target \1\2\3
    advice: Use a base with a newer ROCm, or set targets to GPUs that this compiler knows.
  - match: 'fatal error: ''?([\w./+-]+)''?(?:: No such file or directory| file not found)'
    cause: the header \1 is missing
    advice: Add the -dev package that provides it under apt.
  - match: 'Killed signal terminated program|^Killed$'
    cause: a process was killed, most likely for lack of memory
    advice: Build on a host with more free memory, or lower the component's job count, for example with MAX_JOBS under its env.
  - match: 'not our ref|reference is not a tree|unable to read tree'
    cause: the repository has no such commit
    advice: Check the commit, and that it has been pushed.
  - match: 'failed to GET \S+ with status (\d+)|invalid response status (\d+)'
    cause: the server answered the download with status \1\2
    advice: Check the component's source URL.
  - match: 'sh: (?:line )?\d+: (\S+): (?:command )?not found'
    cause: the image has no command \1
    advice: Check its spelling, or add the package that provides it under apt or pip.
    # Configure scripts print this for tools that they can do without.
    onlyAtEnd: true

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
