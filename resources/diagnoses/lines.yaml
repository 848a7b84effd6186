# Which lines of a log are errors and warnings.
format: 1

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
  - '^(?:#\d+ [\d.]+ )? *[\w.]+(?:Error|Exception):$'
  - '\bnvcc (?:fatal|error) +: '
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
  - '(?:ChildFailedError|ProcessExitedException|ProcessRaisedException):|^srun: error: '
  - 'configure: error: in [`'']'
  - 'Sub-process \S+ returned an error code'
  - 'Could not read from remote repository|fatal: clone of .* failed|[Tt]he remote end hung up unexpectedly'
  - 'ninja: build stopped|ERROR: Command errored out|E: Some index files failed|dpkg: error processing '
  - 'error: (?:Setup script exited|could not compile `)|Error building extension|Error: Process completed with'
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
