# What the shell and the builder say of any command. These are tried last.
format: 1
anyTool: true
failures:
  - match: 'sh: \d+: (?:(?:source|\[\[|pushd|shopt): not found|Bad substitution|Syntax error: "\(" unexpected|set: Illegal option -o pipefail)'
    cause: a command that needs bash was run by sh
    advice: Run it with 'bash -c', or write it for sh, with '.' in place of 'source'.
    runAdvice: Run it with 'bash -c', or write it for sh, with '.' in place of 'source'.
    onlyAtEnd: true
  - match: '\$''\\r'': command not found|\^M: bad interpreter|env: .{1,20}\\r.{1,3}: No such file'
    cause: a script has Windows line ends
    advice: Convert it with dos2unix, and have git keep LF for it in .gitattributes.
    runAdvice: Convert it with dos2unix, and have git keep LF for it in .gitattributes.

  # Configure scripts print this for tools that they can do without.
  - match: '(?|sh: (?:(?:line )?\d+: )?([^\s:]+): (?:command )?not found|make(?:\[\d+\])?: ([^\s:]+): (?:No such file or directory|Command not found)|env: \W{0,3}([\w.+-]+)\W{0,3}: No such file|exec: "([^"]+)": executable file not found)'
    cause: the image has no command \1
    advice: Check its spelling, or add the package that provides it to the recipe's apt packages or pip packages (YAML keys 'apt' and 'pip').
    onlyAtEnd: true

  - match: '\[output clipped'
    cause: BuildKit dropped a part of its output, and the error may have been in it
    advice: Set BUILDKIT_STEP_LOG_MAX_SIZE and BUILDKIT_STEP_LOG_MAX_SPEED to -1 for the host's Docker daemon, or make the step print less. Then build again.
    lastResort: true
  - match: '^ *FileNotFoundError: \[Errno 2\] No such file or directory: ''([^'']+)'''
    cause: Python did not find the file or command \1
    advice: If it is a command, add its package to the recipe's apt packages (YAML key 'apt'). If it is a file, check its path, and that the source has it.
    runAdvice: If it is a command, add its package to the image. If it is a file, check its path, and that its folder is synced or mounted.
    consequence: true
  - match: 'PermissionError: \[Errno 13\] Permission denied: ''([^'']+)''|OSError: \[Errno 30\] Read-only file system: ''([^'']+)'''
    cause: Python may not use \1\2
    advice: Check which user the step runs as, and who owns that path.
    checkAdvice: Checks run as the user nobody, who can write only to its home and /tmp. Open that path to all users, or use another.
    runAdvice: The container runs as your user. Have the program write to the home or to $ROCKYARD_OUTPUT, or open that path in the image.
    consequence: true
  - match: '(?:cp|mv|chmod|chown|ln|tar|cat|sed|rm): (?|(?:cannot \w+|can''t read|failed to create symbolic link) \W{1,3}(.+?)\W{0,3}: No such file|(\S+): (?:Cannot open: )?No such file)'
    cause: the file \1 does not exist
    advice: Check its path, and that an earlier command has made it. A file from this computer must be listed in the recipe's Files to copy (YAML key 'copy').
    onlyAtEnd: true
    consequence: true
