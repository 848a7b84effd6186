# pip, uv, conda and the backends that build Python packages.
format: 1
failures:
  - match: '^error: (\S+) (\S+) for ROCm was swapped for (\S+)'
    cause: a step swapped ROCm's \1 \2 for \3
    advice: Find the step that installs it. If that is what you want, list the package under 'pip may replace' in the recipe's settings (YAML key 'replaces').
  - match: 'The user requested \(constraint\) (torch\S*|\S*triton\S*|rocm\S*|jax\S*)=='
    cause: a package wants another \1 than the one for ROCm that the image has
    advice: Choose a version of that package which accepts it. To swap it on purpose, list it under 'pip may replace' in the recipe's settings (YAML key 'replaces').
  - match: '^ *(\S+ \S+ depends on \S+)'
    after: '^ *(?:The user requested (?!\(constraint\))|\S+ \S+ depends on (?!torch|\S*triton|rocm|jax))'
    cause: pip found no versions that satisfy all the packages together, since \1
    advice: The line before has the requirement that it conflicts with. Loosen or change one of the two in the recipe's pip packages (YAML key 'pip') or components.
  # pip's last line about a conflict. Its first would hide the rules above.
  - match: 'ERROR: ResolutionImpossible|ResolutionTooDeep|error: resolution-too-deep'
    cause: pip found no versions that satisfy all the packages together
    advice: The log lists the requirements that conflict. Loosen or change one of those versions in the recipe's pip packages (YAML key 'pip') or components.
  - match: 'because these package versions have conflicting dependencies'
    cause: pip found no versions that satisfy all the packages together
    advice: The lines after it list the requirements that conflict. Loosen or change one of those versions.
    lastResort: true
  - match: 'has inconsistent ([Nn]ame|version): (?:expected|filename has)'
    cause: pip discarded a release whose metadata gives another \1 than its file
    advice: Upgrade pip and setuptools first, or choose another version of the package.
  - match: 'Please use pip<24\.1 if you need to use this version'
    cause: pip ignored a release whose metadata is not valid
    advice: Choose a newer version of that package, or install 'pip<24.1' first.
  - match: '^User for (\S+): |401 Error, Credentials not correct for'
    cause: the package index wants a login
    advice: Add a secret with its token to the recipe, and have a run step read it from /run/secrets for pip.
  - match: 'This script does not work on Python ([\d.]*\d)|The current Python version \(([\d.]+)\) does not satisfy|which is incompatible with the project''s Python requirement'
    cause: the image's Python is not a version that the package supports
    advice: Choose a base with another Python, or a version of the package that supports this one.
  - match: 'The repository located at (\S+) is not a trusted or secure host'
    cause: pip ignored the index at \1, which has no TLS
    advice: Use its https:// address. If it has none and you trust the network, set PIP_TRUSTED_HOST to its name in the recipe's Variables (YAML key 'env').
  - match: 'No matching distribution found for (\S+)'
    cause: pip found no version of \1 for this Python
    advice: Check the package's name and version, and that the index has a release for the image's Python. A version such as +rocm6.4 is only on its own index, which the host must reach.
    consequence: true
  - match: 'Could not find a version that satisfies the requirement (\S+)'
    cause: pip found no version of \1 for this Python
    advice: Check the package's name and version, and that the index has a release for the image's Python.
    lastResort: true
  - match: 'No solution found when resolving|SolverProblemError|version solving failed'
    cause: the installer found no versions that satisfy all the requirements
    advice: The lines after it name the requirement. Check its version, its index and the image's Python, or loosen it.
    consequence: true
  - match: '(?:Distribution|Package) `[^`]+` can''t be installed because it doesn''t have a source distribution or wheel'
    cause: a package has no wheel for the image's Python and platform
    advice: Choose a version that has one, or a base with a Python that it supports.
  - match: 'No (?:virtual|system) environment found|Failed to locate a virtualenv|Could not find an activated virtualenv'
    cause: the installer found no virtual environment
    advice: Create one with 'uv venv' first, or give uv the option --system.
  - match: 'No interpreter found for |No download found for request: cpython'
    cause: uv found no Python of the version that the project asks for
    advice: Choose a base with that Python, or install it with 'uv python install'.
  - match: 'The lockfile at `\S+` needs to be updated|pyproject\.toml changed significantly since poetry\.lock'
    cause: the project's lock file does not match its pyproject.toml
    advice: Make the lock file again, with 'uv lock' or 'poetry lock', and commit it.
  - match: 'Unsatisfiable(?:Error|Specs)|Packages?NotFoundError: The following packages|Could not solve for environment specs|ResolvePackageNotFound'
    cause: conda found no packages that satisfy the request
    advice: The lines after it name them. Loosen their versions, or add the channel that has them.
  - match: 'CondaToSNonInteractiveError'
    cause: conda's default channels want their terms of service accepted
    advice: Accept them with 'conda tos accept' earlier in the step, or use only conda-forge.
  - match: 'Package ''([^'']+)'' requires a different Python: (\S+) not in ''([^'']+)'''
    cause: the package \1 needs Python \3, and the image has \2
    advice: Choose a base with such a Python, or a version of the package that supports this one.
  - match: 'ERROR: (\S+\.whl) is not a supported wheel on this platform'
    cause: the wheel \1 is for another Python or platform
    advice: Choose the wheel whose name has the image's Python version, such as cp312 for 3.12.
  - match: 'error: externally-managed-environment|The interpreter at \S+ is externally managed'
    cause: pip may not install into the distribution's own Python
    advice: List the package in the recipe's pip packages (YAML key 'pip'), or set PIP_BREAK_SYSTEM_PACKAGES to 1 in the recipe's Variables (YAML key 'env').
  - match: 'RECORD file not found|no RECORD file was found|It is a distutils installed project|error: uninstall-(?:no-record-file|distutils-installed-package)'
    cause: pip can't replace a package that the distribution installed
    advice: Leave that package at its version, or install it in a run step with pip's --ignore-installed.
  - match: 'THESE PACKAGES DO NOT MATCH THE HASHES|Hash mismatch for `'
    cause: a download does not have the hash that pip expects
    advice: Build again, in case it was cut short. If it fails again, find out why the file on the index or mirror has changed before you update the hash.
  - match: '^error: the Python package is not here but in the folder (.+)'
    cause: the source has its setup.py or pyproject.toml in the folder \1
    advice: Set the component's option subdirectory to \1.
  - match: 'Neither ''setup\.py'' nor ''pyproject\.toml'' found|does not appear to be a Python project|File "?''?setup\.py''?"? (?:or "setup\.cfg" )?not found'
    cause: the source has no setup.py or pyproject.toml at its top
    advice: Check the component's source and kind. For a package in a subfolder, name that folder in the component's option subdirectory.
    consequence: true
  - match: 'Could not open requirements file: .*: ''([^'']+)'''
    cause: pip could not open the requirements file \1
    advice: Check its path. A file from this computer must be listed in the recipe's Requirements or Files to copy (YAML keys 'requirements' and 'copy').
  - match: 'ERROR: Invalid requirement: (.{1,80}?)(?:: Expected| \(from |$)'
    cause: pip can't read the requirement \1
    advice: Correct it. A version follows '==', and a path must exist.
  - match: '^ *no such option: (\S+)'
    cause: pip does not know the option \1
    advice: Check its spelling, and the version of pip. An old pip lacks newer options, and a new one has dropped some.
  - match: 'Hashes are required in --require-hashes mode|In --require-hashes mode, all requirements must'
    cause: pip wants a pinned version and a hash for every requirement, since one has a hash
    advice: Make the requirements file again with all hashes, or take all of them out.
  - match: 'Cannot find command ''(\w+)'' - do you have|(Git) executable not found'
    cause: the installer needs \1\2, which the image lacks
    advice: Add it to the recipe's apt packages (YAML key 'apt'), or make that repository a component.
  - match: '(?:error: command|unable to execute) ''([^'']+)''(?: failed)?: No such file or directory'
    cause: the image has no command \1 to build a package with
    advice: Add it to the recipe's apt packages (YAML key 'apt'); gcc and g++ come with build-essential. Or choose a version of the package that has a wheel.
  - match: 'sh: (?:(?:line )?\d+: )?([^\s:]+): Permission denied'
    cause: the step may not run or write \1
    advice: If it is a script, give it the execute bit, or name its interpreter first. Otherwise check which user the step runs as.
    checkAdvice: If it is a script, give it the execute bit. Checks run as the user nobody, who can write only to its home and /tmp.
    onlyAtEnd: true
  - match: 'cd: (?|can''t cd to (.+)|(.+): No such file or directory)'
    cause: there is no folder \1 to change to
    advice: Check its path. Each step starts afresh in its own folder, and a component's subdirectory starts at the top of its source.
    onlyAtEnd: true
    consequence: true
  - match: 'can''t find Rust compiler|Cargo, the Rust package manager, is not installed|requires rustc [\d.]+ or newer|feature `edition\d+` is required'
    cause: a package is built from source and needs Rust, which is missing or too old
    advice: Choose a version of it that has a wheel for the image's Python, or install a current Rust with rustup first.
  - match: 'setuptools[-_]scm was unable to detect version|Versioning for this project requires either an sdist'
    cause: the package takes its version from git, and its source has no git history
    advice: Set SETUPTOOLS_SCM_PRETEND_VERSION (or PBR_VERSION for pbr) in the component's Variables (YAML key 'env'), or give it a git repository as its source.
  - match: 'invalid command ''(\w+)'''
    cause: setuptools has no command \1
    advice: Install or upgrade setuptools and wheel before the package. For bdist_wheel, it is wheel that is missing.
  - match: 'Multiple top-level (?:packages|modules) discovered in a flat-layout|Unable to determine which files to ship inside the wheel'
    cause: the build backend can't tell which folders make up the package
    advice: Name the packages in the project's pyproject.toml or setup.py.
  - match: 'invalid pyproject\.toml config: |configuration error: `[\w.-]+`'
    cause: setuptools rejects an entry of the project's pyproject.toml
    advice: If it is project.license, upgrade setuptools to 77 or later first. Otherwise correct that entry with a patch under Patches (YAML key 'patches').
  - match: 'canonicalize_version\(\) got an unexpected keyword'
    cause: the image's packaging is too old for its setuptools
    advice: Upgrade packaging to 22 or later before that step, or hold setuptools below 71.
  - match: 'error in .{1,60} setup command: |Invalid dash-separated (?:key|options)|AttributeError: (?:cython_sources|install_layout|''build_ext'' object has no attribute ''cython_sources'')'
    cause: the package's setup does not work with this version of setuptools, packaging or Cython
    advice: Choose a newer version of the package. Otherwise install the build tools that it was written for, and build it with --no-build-isolation.
  - match: 'InvalidVersion: Invalid version: ''([^'']*)'''
    cause: the version '\1' is not one that Python's packaging accepts
    advice: Upgrade or remove the package that has it, or use a setuptools before 66 and a pip before 24.1.
  - match: 'The ''(sklearn)'' PyPI package is deprecated|named for (PyTorch) is "torch"'
    cause: the name given for \1\2 is only a placeholder on PyPI
    advice: Install scikit-learn in place of sklearn, and torch in place of pytorch.
  - match: 'BackendUnavailable: '
    cause: pip can't import the package's build backend
    advice: Install the build requirements of its pyproject.toml first, or upgrade setuptools if that is the backend.
    consequence: true
  - match: 'missing the ''build_editable'' hook|editable mode currently requires a setup'
    cause: pip or the build backend is too old to install this project as editable
    advice: Upgrade pip and setuptools first, or install it without -e.
  - match: 'Cython\.Compiler\.Errors\.CompileError: (\S+)'
    cause: Cython could not compile \1
    advice: Choose a newer version of the package. An old one may need 'Cython<3' and --no-build-isolation.
  - match: '(pg_config|mysql_config|gdal-config|llvm-config|CMake|cmake)(?: executable)?(?::? not found| must be installed to build)|Cannot find (CMake) executable'
    cause: a package is built from source and needs \1\2
    advice: Add the package that provides it to the recipe's apt packages (YAML key 'apt'), or choose a release that has a wheel.
  - match: 'ensurepip is not available|^ensurepip is not$|created successfully because ensurepip is not'
    cause: the image's Python can't make virtual environments
    advice: Add python3-venv to the recipe's apt packages (YAML key 'apt').
  - match: 'Could not install packages due to an \w+: \[Errno (?:13|30)\]'
    cause: pip may not write where it installs
    advice: Run that step as root, or install into a virtual environment that its user owns.
  - match: 'Could not install packages due to an \w+: \[Errno 2\] No such file or directory: ''([^'']+)'''
    cause: pip did not find the file \1
    advice: If a requirement names it with '@ file://', as 'pip freeze' does under conda, give a version in its place.
  - match: 'the ssl module in Python is not available|SSL module is not available'
    cause: the image's Python was built without TLS
    advice: Choose a base with another Python, or add libssl-dev to the recipe's apt packages (YAML key 'apt') before Python is compiled.
