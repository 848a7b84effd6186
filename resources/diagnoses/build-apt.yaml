# apt and dpkg.
format: 1
failures:
  - match: 'Unable to locate package (\S+)|Package ''(\S+)'' has no installation candidate|E: Couldn''t find any package by (?:glob|regex) ''(\S+)'''
    cause: the base's apt sources have no package \1\2\3
    advice: Check the package's name, which may differ between releases, or choose a base whose distribution has it. A run step needs 'apt-get update' before it installs.
    consequence: true
  - match: 'E: (?:Version|Release) ''([^'']+)'' for ''([^'']+)'' was not found'
    cause: apt's sources have no version \1 of \2
    advice: Archives drop a version when they update it. Leave the version out, or name one that 'apt-cache madison' lists.
    consequence: true
  - match: '^ *(?:(\S+) : )(?:Pre)?Depends: (\S+)'
    cause: the package \1 has unmet dependencies, starting with \2
    advice: Check that each apt source is for the base's release, and loosen the versions that you have named. For ROCm's packages, pin repo.radeon.com above the distribution's, with priority 600.
  - match: '^ *(\S+) : (?:Conflicts|Breaks): (\S+)'
    cause: the package \1 conflicts with \2
    advice: Install only one of the two, or versions of them that belong together.
  - match: 'E: (?:Unable to correct problems|Unmet dependencies|Error, pkgProblemResolver|Unable to satisfy dependencies)|dpkg: dependency problems prevent'
    cause: a package has unmet dependencies
    advice: The output names them. Install a .deb file with 'apt-get install ./FILE', and check that each apt source is for the base's release.
    consequence: true
  - match: 'E: (?:Could not open lock file|List directory \S+ is missing|Unable to (?:lock|acquire)).*(?:Permission denied|are you root)|requested operation requires superuser privilege'
    cause: apt was run without root's rights
    advice: Put 'USER root' before that step of the Dockerfile, or install the package through the recipe's apt packages (YAML key 'apt').
  - match: 'Could not get lock /var/|dpkg frontend lock (?:is|was) locked by another'
    cause: another apt or dpkg holds the lock
    advice: Don't run apt twice at once. If stages share a cache mount for apt, give it sharing=locked.
  - match: 'NO_PUBKEY (\w+)|Missing key (\w+), which is needed'
    cause: a source is not signed with a key that apt has, since apt lacks the key \1\2
    advice: Fetch the source's current key before 'apt-get update', and name it with signed-by. If the source is the base's, choose a newer base or remove that source.
  - match: '(?:EXPKEYSIG|KEYEXPIRED) \w+'
    cause: the key of an apt source has expired
    advice: Fetch the source's current key before 'apt-get update', or choose a newer base.
  - match: 'At least one invalid signature was encountered'
    cause: apt could not verify a source's signature, which a full disk also causes
    advice: Check the free space where the engine stores images. If there is enough, update the engine and its libseccomp, and check any proxy on the way.
  - match: 'Clearsigned file isn''t valid, got ''NO'
    cause: an apt source sent something other than its index
    advice: A proxy or a login page most likely answered in its place. Check the source's address and the host's proxy.
  - match: 'E: The repository ''([^'' ]+)[^'']*'' is (?:not|no longer) signed'
    cause: the apt source \1 is not signed with a key that apt accepts
    advice: Fetch the source's current key before 'apt-get update', and name it with signed-by. The lines before say what apt found.
    consequence: true
  - match: 'Release file for \S+ is not valid yet'
    cause: an apt index is dated in the future, so the host's clock is most likely behind
    advice: Correct the host's clock, then build again.
  - match: 'Release file for \S+ is expired'
    cause: an apt index has expired
    advice: Check the host's clock, and that the mirror is kept up to date. For an archived release, give apt '-o Acquire::Check-Valid-Until=false'.
  - match: 'E: The repository ''([^'']+?)(?: Release)?'' (?:does not have|no longer has) a Release file'
    cause: the apt source \1 has no Release file
    advice: The release has most likely reached its end of life, or the source was never published for it. Choose a newer base, or correct the source's address and release.
    consequence: true
  - match: 'E: Repository ''.*'' changed its ''(\w+)'' value'
    cause: an apt source has changed its \1
    advice: Run 'apt-get update --allow-releaseinfo-change' first, or choose a newer base.
  - match: 'Hash Sum mismatch|File has unexpected size'
    cause: a file that apt fetched does not match its index
    advice: The mirror may be in the middle of an update, or a proxy may hold an old copy. Build again later, or use another mirror.
    transient: true
  - match: 'E: Failed to fetch \S+\.deb +404'
    cause: apt's lists name a package file that the server does not have
    advice: The lists are most likely stale. Run 'apt-get update' in the same step as the installation, or build without the cache.
  - match: 'E: Failed to fetch \S+/dists/\S+ +404'
    cause: an apt source has no index for this release
    advice: The release has most likely reached its end of life, or the source was never published for it. Choose a newer base, or correct the source's address and release.
  - match: 'E: Failed to fetch \S+ +(40[13]) '
    cause: an apt source refused the request with status \1
    advice: Check the source's address and login, and that no proxy blocks it.
  - match: 'E: (?:Malformed (?:entry|line|stanza) \d+|Type ''.*'' is not known on line|Conflicting values set for option)'
    cause: an entry in apt's list of sources is malformed, or conflicts with another
    advice: Correct the file that the message names, or the command that wrote it. Each source may be listed with only one key.
  - match: 'trying to overwrite ''[^'']+'', which is also in package (\S+)'
    cause: a package has a file that \1 already owns
    advice: Install only one of the two. With ROCm, keep to one release, and to packages that all have the version in their names or all lack it.
  - match: 'Bad return status for module build on kernel|kernel headers for kernel \S+ cannot be found|error processing package \S+-dkms'
    cause: DKMS could not build a kernel module
    advice: An image needs no driver, since it uses the host's. Leave out the -dkms package, or give amdgpu-install --no-dkms.
  - match: 'Do you want to continue\? \[Y/n\] Abort|^Abort\.$'
    cause: apt asked a question that nobody can answer
    advice: Give apt-get the option -y.
  - match: 'end of file on stdin at conffile prompt|^Geographic area: *$|^Country of origin for the keyboard: *$'
    cause: a package asked a question that nobody can answer
    advice: Run apt-get with DEBIAN_FRONTEND=noninteractive, and with '-o Dpkg::Options::=--force-confold' if it asks about a configuration file.
  - match: '-y was used without --(?:allow-[\w-]+|force-yes)'
    cause: apt refuses a downgrade, a held package or an unsigned one without a further option
    advice: If you want that change, give apt-get the option that its message names.
  - match: 'gnupg, gnupg2 and gnupg1 do not seem to be installed'
    cause: the image has no GnuPG to add a key with
    advice: Add gnupg to the recipe's apt packages (YAML key 'apt').
  - match: 'apt-key: (?:command )?not found'
    cause: the base's apt no longer has apt-key
    advice: Save the key in /etc/apt/keyrings, and name it with signed-by in the source's entry.
  - match: 'gpg: no valid OpenPGP data found|gpg: keyserver receive failed'
    cause: gpg was given no key
    advice: Its download has most likely failed. Check the key's address, and that the image has curl or wget and ca-certificates.
    consequence: true
  - match: 'E: Problem executing scripts (?:APT|DPkg)::'
    cause: a hook of apt's failed
    advice: Look at that hook in /etc/apt/apt.conf.d. An engine before Docker 20.10.10 breaks the hooks of newer bases, and a changed python3 breaks cnf-update-db.
    consequence: true
  - match: 'E: dpkg was interrupted'
    cause: an earlier installation was left unfinished
    advice: Run 'dpkg --configure -a' before apt.
  - match: '(?:installed|new|old) (\S+) package (?:\S+ )+?script subprocess returned error'
    cause: the installation script of the package \1 failed
    advice: The lines before it say why. A package that starts a service or loads a driver can't do so in a build.
    consequence: true
  - match: 'apt-get: (?:command )?not found|^error: the base has no apt'
    cause: a package is missing and the base has no apt to install it
    advice: Choose a base built on Debian or Ubuntu, or one that already has what the step needs.
