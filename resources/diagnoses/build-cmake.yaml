# CMake, configure, Meson, make and ninja.
format: 1
failures:
  - match: 'CMake (\S+) or higher is required\. +You are running version (\S+)'
    cause: the source needs CMake \1, and the image has \2
    advice: Choose a base with a newer CMake, or an older version of the component.
  - match: 'Compatibility with CMake < (\S+) has been removed'
    cause: the source was written for a CMake before \1, which the image's no longer supports
    advice: Set CMAKE_POLICY_VERSION_MINIMUM to 3.5 in the component's Variables (YAML key 'env'), or choose a newer version of it.
  - match: 'No CMAKE_(\w+)_COMPILER could be found|^ +The CMAKE_(\w+)_COMPILER:$|Could not find (?:the )?compiler (?:set|specified) in (?:the )?environment variable (\w+)'
    cause: CMake found no compiler for \1\2\3
    advice: Add the compiler to the recipe's apt packages (YAML key 'apt'), or name its path in the component's Variables (YAML key 'env'). HIP needs a Base image or a 'ROCm from' setting (YAML keys 'base' and 'rocm') with ROCm's compiler.
  - match: 'CMake was unable to find a build program corresponding to "([^"]+)"|CMAKE_MAKE_PROGRAM is not set'
    cause: CMake found no make or ninja to build with
    advice: Add make or ninja-build to the recipe's apt packages (YAML key 'apt').
  - match: 'is not able to compile a simple test program'
    cause: the compiler failed CMake's first test
    advice: The output after it says why. Check the compiler and the flags in the component's Variables (YAML key 'env').
    consequence: true
  - match: '^ +(?:The imported target "([^"]+)" references the file|Imported target "([^"]+)" includes non-existent path)'
    cause: the CMake package of \1\2 names a file or folder that is missing
    advice: That package is installed only in part, or was moved. Install the rest of it, or link the path that the output names to where it is.
  - match: '^ +(?:but )?the target was not found|links to target "[^"]+" but the|^ +Target "[^"]+" links to:$'
    cause: the CMake project links to a target that no package has defined
    advice: The output names it. Install the package that defines it, in the version that the project expects.
  - match: 'could not find git for clone of'
    cause: CMake needs git to fetch a dependency, and the image has none
    advice: Add git to the recipe's apt packages (YAML key 'apt').
  - match: 'Failed to clone repository: |Each download failed!'
    cause: CMake could not fetch a dependency
    advice: The output names its address and the reason. Check that the host reaches it.
    lastResort: true
  - match: 'Could not create named generator (.+)'
    cause: CMake has no generator \1
    advice: Give -G one that 'cmake --help' lists, such as Ninja.
  - match: '[Ii]n-source builds? (?:are|is) (?:not allowed|not permitted|not supported|disabled|prohibited)'
    cause: the project refuses to be built in its source folder
    advice: Configure it with 'cmake -B build', and delete the CMakeCache.txt that was left in the source.
  - match: 'CUDA_ARCHITECTURES is empty|Failed to detect a default CUDA architecture|CMAKE_CUDA_ARCHITECTURES must be non-empty'
    cause: CMake found no CUDA architecture to compile for
    advice: Check that the image has nvcc on its PATH, and set GPU targets in the recipe (YAML key 'targets'), such as sm_90.
  - match: 'The current CMakeCache\.txt directory|does not match the (?:source "[^"]*" used to generate cache|generator used previously)|Does not match the generator used previously'
    cause: the build folder holds a CMake cache from another build
    advice: Delete CMakeCache.txt and CMakeFiles there, or keep that folder out of the source.
  - match: 'Unknown CMake command "(\w+)"'
    cause: CMake does not know the command \1
    advice: The module that defines it was not loaded, or CMake is too old. Check the component's subdirectory and submodules; rocm_ commands come with rocm-cmake.
  - match: '^ +(?:Cannot find source file:|add_subdirectory given source "[^"]*" which is not an|include could not find (?:requested|load) file)'
    cause: a file or folder that the CMake project names is missing
    advice: It may belong to a submodule, or be made by an earlier command. Give the component a git repository as its source, or clone with --recurse-submodules.
  - match: 'variables are used in this project, but they are set to NOTFOUND'
    cause: CMake did not find a library or folder that the project uses
    advice: The lines after it name the variable. Add that library's -dev package to the recipe's apt packages (YAML key 'apt'), or set CMAKE_PREFIX_PATH in the component's Variables (YAML key 'env').
  - match: 'requires the language dialect "(\w+)"|The compiler feature "(\w+)" is not known'
    cause: the compiler or CMake is too old for \1\2
    advice: Choose a base with a newer compiler and CMake, or an older version of the component.
  - match: '^ +Could NOT find (?:CUDA|CUDAToolkit)\b|^ +Specify CUDA_TOOLKIT_ROOT_DIR|Your installed Caffe2 version uses CUDA but I cannot find'
    cause: CMake wants CUDA's toolkit, and did not find a suitable one
    advice: For AMD GPUs, switch the project to HIP with its options, and check that the image's PyTorch is a ROCm build. For NVIDIA's, use a base with CUDA's devel toolkit.
  - match: '^ +Could NOT find (Python\w*)'
    cause: CMake did not find a suitable \1
    advice: Add python3-dev to the recipe's apt packages (YAML key 'apt'), in the version of the image's Python. If there are several, name the interpreter with -DPython_EXECUTABLE or -DPython3_EXECUTABLE.
  - match: '^ +Could NOT find (PkgConfig|Git|Doxygen|BISON|FLEX|SWIG|Perl)\b'
    cause: CMake did not find a suitable \1
    advice: Add that tool to the recipe's apt packages (YAML key 'apt'). PkgConfig's package is called pkg-config.
  # For a package that is optional, the line starts with "-- ".
  - match: '^ +Could NOT find ([\w.+-]*\w)'
    cause: CMake did not find a suitable \1
    advice: Add its -dev package to the recipe's apt packages (YAML key 'apt'), in a version that the project accepts, or switch off the option that needs it.
  # This line reads the same under a warning about a package that is optional.
  - match: '^ +(?|Could not find a (?:package )?configuration file (?:provided by|for package) "([^"]+)"|By not providing "Find([^"]+)\.cmake")'
    after: 'CMake Error'
    cause: CMake did not find a suitable package \1
    advice: Add its development files to the recipe's apt packages (YAML key 'apt') or as a component. If the image has them, set CMAKE_PREFIX_PATH in the component's Variables (YAML key 'env'), such as /opt/rocm for ROCm's.
  - match: 'CMake Error at (?:\S*/)?([^\s/]+):(\d+) \(find_package\)'
    cause: CMake did not find the package that \1, line \2, asks for
    advice: Add the package that the output names to the recipe's apt packages (YAML key 'apt') or as a component. If the image has it, set CMAKE_PREFIX_PATH in the component's Variables (YAML key 'env').
    lastResort: true
  - match: '^ +(?:A required package was|The following required packages were) not found'
    cause: pkg-config did not find a package that CMake needs
    advice: Add the -dev package for the module that the output names to the recipe's apt packages (YAML key 'apt'), or set PKG_CONFIG_PATH in the component's Variables (YAML key 'env').
  - match: 'does not appear to contain CMakeLists\.txt'
    cause: the source has no CMakeLists.txt at its top
    advice: Check the component's source and kind. For a project in a subfolder, name that folder in the component's option subdirectory.

  # configure. Its line "error: in `FOLDER':" only leads up to the message.
  - match: 'configure: error: (?!in [`''])(.*[^.\s])'
    cause: 'configure stopped: \1'
    advice: Add what it asks for to the recipe's apt packages (YAML key 'apt'), or change the component's options. The lines before it say what it looked for.
  - match: '(?|ninja: error: ''([^'']+)'', needed by .* missing and no known rule|No rule to make target [`'']([^'']+)'', needed by)'
    cause: the build needs the file \1, which does not exist
    advice: If it is a library, install it or link it to that path. If it is a part of the source, check its submodules.
  - match: 'No targets specified and no makefile found|ninja: error: loading ''build\.ninja''|Error: could not load cache'
    cause: the folder has no Makefile, build.ninja or CMake cache
    advice: Check the folder that the step builds in, and that it was configured without an error first.
    consequence: true
  - match: 'No rule to make target [`'']([^'']+)''\. +Stop|ninja: error: unknown target ''([^'']+)'''
    cause: the project has no target \1\2
    advice: Check its name and the step's folder. This version or these options may not have it.
    consequence: true
  - match: '\*\*\* missing separator'
    cause: make can't read a line of the Makefile
    advice: Indent its commands with a tab, and not with spaces.
  - match: 'meson\.build:\d+:\d+: ERROR: (.*[^.\s])'
    cause: 'Meson stopped: \1'
    advice: Add what it asks for to the recipe's apt packages (YAML key 'apt'), or choose a version of the package that has a wheel for the image's Python.
  - match: 'possibly undefined macro: (\w+)|Can''t exec "(aclocal|libtoolize|autopoint)"'
    cause: autoconf lacks \1\2
    advice: Add automake, libtool and pkg-config to the recipe's apt packages (YAML key 'apt'), or the package that provides it.

  # The lines after this one say more, and a rule above may know them.
  - match: 'CMake Error at (?:\S*/)?([^\s/]+):(\d+)'
    cause: CMake stopped at \1, line \2
    advice: The lines after CMake's error say why. Change the component's options or version, or correct it with a patch under Patches (YAML key 'patches').
    lastResort: true
