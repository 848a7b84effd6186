# Compilers and linkers.
format: 1
failures:
  - match: 'fatal error: ''?(?:Python|pyconfig)\.h''?(?:: No such file| file not found)'
    cause: Python's header Python.h is missing
    advice: Add python3-dev to the recipe's apt packages (YAML key 'apt'), in the version of the image's Python.
    runAdvice: The program compiles code as it runs, so add python3-dev to the image.
  - match: 'fatal error: ''(c(?:math|std\w+|string|assert|limits)|limits|iostream|vector|string|memory|algorithm|array|utility|type_traits|new|atomic)'' file not found|Could not find standard C\+\+ header ''(\w+)'''
    cause: clang did not find the C++ standard header \1\2
    advice: Add libstdc++-N-dev to the recipe's apt packages (YAML key 'apt') for the newest N in /usr/lib/gcc/x86_64-linux-gnu, since clang uses that one. On Ubuntu 22.04 it is usually libstdc++-12-dev.
    runAdvice: Kernels are compiled as the program runs. Add libstdc++-N-dev to the image, for the newest N in /usr/lib/gcc/x86_64-linux-gnu.
  - match: 'fatal error: ''?(THC/[\w.]+)''?(?:: No such file| file not found)'
    cause: the source includes \1, which PyTorch has removed
    advice: Choose a version of the component that was made for the image's PyTorch.
  # Files called conftest and _configtest are probes, which may fail in a healthy build.
  - match: '^(?![^:]*conf(?:ig)?test\.| *cc1\w*: )(?:[^:]*+(?::\d+){0,2}: | *)fatal error: ''?([\w./+-]+)''?(?:: No such file or directory| file not found)'
    cause: the header \1 is missing
    advice: Add the -dev package that provides it to the recipe's apt packages (YAML key 'apt'). If it belongs to the source, check its submodules and its include paths.
    runAdvice: The program compiles code as it runs. Add the package that provides that header to the image.
  - match: 'cannot execute .{1,3}(cc1\w*|f951)|error trying to exec ''(cc1\w*|f951)'''
    cause: GCC lacks its compiler \1\2
    advice: Add g++ (or gfortran for f951) to the recipe's apt packages (YAML key 'apt'), in the same version as gcc.
  - match: 'error: (?:unrecognized command.line option|unknown argument:?|unsupported option|invalid value ''\S+'' in) \W{0,3}?(-[\w=+.,:-]+)'
    cause: the compiler does not know the option \1
    advice: The source expects another compiler, or another version of it. Choose that with CC and CXX in the component's Variables (YAML key 'env'), or use a base that has it.
  - match: 'error: (?:#error )?"?(?:C\+\+(\d+) or later compatible compiler is required|You need C\+\+(\d+) to compile)'
    cause: a header needs C++\1\2, and the source is compiled as an older C++
    advice: Choose a newer version of the component, or raise its -std option or CMAKE_CXX_STANDARD with a patch under Patches (YAML key 'patches').
  - match: 'error: (?:.{1,3}(?:std::)?(u?int\d+_t).{1,3} (?:does not name a type|has not been declared|was not declared|in namespace .{1,3}std)|unknown type name ''(u?int\d+_t)'')'
    cause: the source uses \1\2 without including <cstdint>
    advice: Newer compilers no longer include it implicitly. Choose a newer version of the component, or add that include with a patch under Patches (YAML key 'patches').
  - match: 'internal compiler error: |PLEASE submit a bug report to|(?:frontend|amdgcn-link|linker) command failed (?:due to signal|with exit code (?:70|13[2459]))'
    cause: the compiler crashed
    advice: Try a base with another version of the compiler or of ROCm, or another version of the component.
  - match: '^(?:[^:]*/| *+)([^:/]++):(\d+):\d+: error: .* \[-Werror[=,](?:-W)?([^\]]+)\]$'
    cause: the warning \3 in \1, line \2, counts as an error
    advice: Choose a version of the component that was made for this compiler, or take -Werror out with a patch or one of its options.
  - match: '^(?:[^:]*/| *+)(?!_?conf(?:ig)?test\.)([^:/(]++)(?|:(\d+):\d+|\((\d+)\)): (?:fatal )?error: (.+?)(?:; did you mean .*|[.?]+)?$'
    cause: 'the compiler rejected \1, line \2: \3'
    advice: Choose a version of the component that suits the image's compiler, ROCm and PyTorch, or correct the source with a patch under Patches (YAML key 'patches').
    runAdvice: The program compiles code as it runs. Choose versions of it, ROCm and PyTorch that belong together.
  - match: 'Error: (?:no such instruction|unknown pseudo-op|unsupported instruction)|as: unrecognized option'
    cause: the assembler does not know what the compiler gave it
    advice: Use a base with newer binutils, or switch off the source's use of that processor extension.

  # Linkers
  - match: '(?:cannot find|unable to find library) -lstdc\+\+'
    cause: the linker found no library libstdc++
    advice: Add libstdc++-N-dev to the recipe's apt packages (YAML key 'apt') for the newest N in /usr/lib/gcc/x86_64-linux-gnu, since clang uses that one. On Ubuntu 22.04 it is usually libstdc++-12-dev.
  - match: ': cannot find -l([^\s:]+)|error: unable to find library -l(\S+)'
    cause: the linker found no library lib\1\2
    advice: Add the -dev package that provides it to the recipe's apt packages (YAML key 'apt'). If the image has it, set LIBRARY_PATH to its folder in the component's Variables (YAML key 'env').
    runAdvice: The program compiles code as it runs. Add that library's -dev package to the image, or set LIBRARY_PATH to its folder.
  - match: 'ld(?:\.\w+)?: (?:error: )?cannot (?:find|open) (S?crt\w+\.o)'
    cause: the linker found no start-up file \1
    advice: Add build-essential to the recipe's apt packages (YAML key 'apt'), which brings the C library's development files.
  - match: '(?:gcc|g\+\+|cc|c\+\+|cc1\w*|clang[\w+-]*|ld): (?:fatal )?(?|error: (\S+): No such file or directory|error: no such file or directory: ''([^'']+)''|cannot find (\S+): No such file)'
    cause: the compiler or linker was given the file \1, which does not exist
    advice: If it is a library, install it. If it is a part of the source, check its submodules and the folder that the step builds in.
    consequence: true
  - match: ': undefined reference to [`'']([^'']+)''|error: undefined (?:hidden |protected )?symbol: (.+)'
    cause: the linker found no definition of \1\2
    advice: A library is left out of the link, or is another version than its headers. Choose versions of the component and its dependencies that belong together.
  - match: ': multiple definition of [`'']([^'']+)''|error: duplicate symbol: (.+)'
    cause: the linker found more than one definition of \1\2
    advice: Choose a newer version of the component, or correct it with a patch under Patches (YAML key 'patches'). Older C code may only need -fcommon in CFLAGS in its Variables (YAML key 'env').
  - match: 'recompile with -fPI[CE]'
    cause: code that was compiled without -fPIC is linked into a library or a relocatable program
    advice: Build the part that the message names with -fPIC, or with -DCMAKE_POSITION_INDEPENDENT_CODE=ON.
  - match: 'relocation truncated to fit|relocation R_\w+ out of range'
    cause: the program is too large for the linker's 32-bit offsets
    advice: Set the recipe's GPU targets (YAML key 'targets') to fewer GPUs, or build without debug information.
  - match: 'DSO missing from command line'
    cause: a library that the program uses is left out of the link
    advice: Add -l and the library that the message names to LDFLAGS in the component's Variables (YAML key 'env').
    consequence: true
  - match: 'file (?:format not recognized|in wrong format)|is incompatible with elf'
    cause: the linker was given a file that it can't read
    advice: The file may be for another processor, cut short, or a Git LFS pointer. Fetch or build it again.
