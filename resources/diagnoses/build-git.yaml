# git and patches.
format: 1
failures:
  - match: '^error: the Git LFS files of (\S+) could not be fetched'
    cause: the files that \1 keeps in Git LFS could not be fetched
    advice: A mirror or a git:// source may have no LFS server. Give the https:// address. If the build needs none of those files, set GIT_LFS_SKIP_SMUDGE to 1 in the component's Variables (YAML key 'env').
  - match: 'is over its data quota|exceeded its LFS budget'
    cause: the repository's Git LFS quota is used up
    advice: Its owner must raise the quota. If the build needs none of those files, set GIT_LFS_SKIP_SMUDGE to 1 in the component's Variables (YAML key 'env').
  - match: 'git: ''lfs'' is not a git command|git-lfs(?: filter-process)?: (?:\d+: git-lfs: )?(?:command )?not found|''git-lfs'' was not found on your path'
    cause: the image has no Git LFS
    advice: Add git-lfs to the recipe's apt packages (YAML key 'apt').
  - match: 'smudge filter lfs failed|Smudge error: Error downloading'
    cause: a file in Git LFS could not be fetched
    advice: The server's answer is in the output. If the build needs none of those files, set GIT_LFS_SKIP_SMUDGE to 1 in the component's Variables (YAML key 'env').
    consequence: true
  - match: 'Permission denied \(publickey|Host key verification failed|cannot run ssh: |ssh: (?:command )?not found'
    cause: a repository has an SSH address, and the step has no SSH key, known hosts or client for it
    advice: Use its https:// address, or redirect its git@ prefix in the recipe's Mirrors (YAML key 'mirrors'). Or make it a component's source, which this computer fetches with your key.
  - match: 'detected dubious ownership in repository|fatal: unsafe repository'
    cause: git refuses a repository that another user owns
    advice: Run 'git config --global --add safe.directory FOLDER' earlier in the step, or give the folder to the step's user.
  - match: 'The unauthenticated git protocol on port 9418'
    cause: the server no longer serves git:// addresses
    advice: Use its https:// address, or redirect the git:// prefix in the recipe's Mirrors (YAML key 'mirrors').
  - match: 'could not read Username|Authentication failed for|could not read Password|Support for password authentication was removed|HTTP Basic: Access denied|Invalid username or (?:password|token)'
    cause: a repository wants a login
    advice: Add a secret that holds a valid token for it to the recipe, and name it as the component's secret. A mistyped address gives the same error.
  - match: 'fatal: repository ''\S+'' not found|access denied or repository not exported|(?:remote|ERROR): Repository not found|does not appear to be a git repository|fatal: repository ''\S+'' does not exist'
    cause: the server has no such repository
    advice: Check the component's source, and any entry in the recipe's Mirrors (YAML key 'mirrors') that applies to it. A private repository looks the same to a token that may not read it.
  - match: '(?:unable to access ''\S+'': The requested URL returned error:|RPC failed; HTTP) (40[13])'
    cause: the git server refused the request with status \1
    advice: Check that the component's secret holds a token that may read the repository, and that no proxy blocks the server.
  - match: 'not our ref|reference is not a tree|unable to read tree|Server does not allow request for unadvertised object|Direct fetching of that commit failed|fatal: Could not parse object|fatal: bad object [0-9a-f]{7}|Unable to find current (?:\S+ )?revision in submodule'
    cause: the repository has no such commit
    advice: Check the commit, and that it has been pushed. A clone with --depth has only the latest commits.
  - match: 'fatal: Remote branch (\S+) not found in upstream|[Cc]ouldn''t find remote ref (\S+)|fatal: invalid reference: (\S+)'
    cause: the repository has no branch or tag \1\2\3
    advice: Set the version to a branch or tag that the repository has. A mirror may lag behind its origin.
  - match: 'error: pathspec ''([^'']+)'' did not match any file'
    cause: git knows no branch, tag, commit or path \1
    advice: Check that name. A clone with --depth or --single-branch lacks other branches and older commits, so fetch the one that you need.
  - match: 'destination path ''([^'']+)'' already exists and is not an empty'
    cause: git can't clone into \1, which already holds files
    advice: Clone into another folder, or remove that one first. The base may already have it.
  - match: 'Please tell me who you are|unable to auto-detect email address|fatal: empty ident name'
    cause: git has no name and address for a commit
    advice: Give the command '-c user.name=NAME -c user.email=ADDRESS', or use 'git apply', which makes no commit.
  - match: 'No url found for submodule path ''([^'']+)''|no submodule mapping found in \.gitmodules for path ''([^'']+)'''
    cause: the submodule \1\2 has no entry in .gitmodules
    advice: Choose a version in which the repository is whole, or add that entry to it.
  - match: 'Your local changes to the following files would be overwritten|untracked working tree files would be overwritten'
    cause: git would overwrite files that were changed in the checkout
    advice: Change to the version before you edit or patch its files, or discard the changes with 'git reset --hard'.
  - match: 'fatal: transport ''(\w+)'' not allowed'
    cause: git does not allow the transport \1 here
    advice: Give the submodule an https:// address, or give git '-c protocol.file.allow=always' for a local one that you trust.
  - match: 'Unable to create ''\S+\.lock'': File exists'
    cause: a lock file of git's is in the way
    advice: Don't run git twice at once in one repository. If a cache holds it, delete the file that the message names.
  - match: 'dumb http transport does not support shallow|Server does not support shallow clients'
    cause: the git server can't give a shallow clone
    advice: Clone without --depth, or use another server.
  - match: 'Unable to find remote helper for ''(\w+)''|git: ''remote-(\w+)'' is not a git command'
    cause: the image's git can't fetch over \1\2
    advice: Check the address for a typing mistake, and install the distribution's git through the recipe's apt packages (YAML key 'apt').
  - match: 'fatal: ambiguous argument ''([^'']+)'': unknown revision|fatal: bad revision ''([^'']+)'''
    cause: git knows no revision \1\2
    advice: Check that name. A clone with --depth or --single-branch lacks other branches and older commits, so fetch the one that you need.
    onlyAtEnd: true
  - match: '[Dd]id you (?:forget to )?run .?git submodule update|does not contain a CMakeLists\.txt file'
    cause: a part of the source is missing, most likely a submodule
    advice: Give the component a git repository as its source, since archives usually leave submodules out. A step that clones by itself needs --recurse-submodules.
  - match: '^error: patch failed: (\S+)|^error: (\S+): patch does not apply'
    cause: the patch does not fit \1\2
    advice: Make the patch again against this version of the source.
  - match: 'Hunk #\d+ FAILED|error: corrupt patch at|No valid patches in input|can''t find file to patch|malformed patch at line'
    cause: a patch is damaged, or does not fit the source
    advice: Make the patch again against this version of the source.
  # Builds ask git for their version, and carry on without it.
  - match: 'fatal: [Nn]ot a git repository'
    cause: git was run in a folder that is not a repository
    advice: Archives and folders arrive without .git. Give the component a git repository as its source, or leave out the git command.
    onlyAtEnd: true
  - match: 'fatal: No (?:names found|tags can describe)'
    cause: git found no tag from which to tell the version
    advice: Fetch the tags with 'git fetch --tags --unshallow', or give the build its version in another way.
    onlyAtEnd: true
