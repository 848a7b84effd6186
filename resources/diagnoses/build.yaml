# What goes wrong around any tool: memory, the disk, the engine, registries and the network. docs/logs.md has the keys.
# On one line the first rule wins, and of two files the one whose name sorts later. So this goes before build-*.yaml.
# \1 stands for the first group. Every rule has a case in tests/diagnoses.
format: 1
anyTool: true
failures:
  # Memory
  - match: 'Killed signal terminated program|unable to execute command: Killed|internal compiler error: Killed|terminated with signal 9\b|^ *Killed$|line \d+: +\d+ Killed\b|\*\*\* \[[^\]]+\] (?:Killed|Error 137)$|died due to signal 9\b|Subprocess killed$|\(signal: 9, SIGKILL|died with <Signals\.SIGKILL|failed with exit code -9$|^FAILED: \[code=137\]|command failed with exit code 137\b'
    cause: a process was killed, most likely for lack of memory
    advice: Build with fewer jobs, or on a host with more free memory. MAX_JOBS in a component's Variables (YAML key 'env') sets its job count.
    fix: fewerJobs
  - match: 'out of memory allocating \d|virtual memory exhausted|LLVM ERROR: out of memory|^ *MemoryError$|cc1(?:plus)?: out of memory|(?:ld|collect2)\S*: .*(?:[Mm]emory exhausted|Cannot allocate memory)|fatal: Out of memory|\[Errno 12\] Cannot allocate memory|ResourceExhausted: .*cannot allocate memory'
    cause: a process ran out of memory
    advice: Free memory on the host, or build with fewer jobs. MAX_JOBS in a component's Variables (YAML key 'env') sets its job count.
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
  - match: 'Too many open files|too many open files'
    cause: a process reached its limit on open files
    advice: Build with fewer jobs, or raise the limit with 'ulimit -n' in the step. MAX_JOBS in a component's Variables (YAML key 'env') sets its job count.
    runAdvice: Raise the limit with 'ulimit -n' before the command, or use fewer data loader workers. If the count keeps growing, the program leaks files.
  - match: 'can''t start new thread|getaddrinfo\(\) thread failed to start|pthread_create failed|[Cc]annot fork|fork: (?:retry: )?Resource temporarily unavailable|Thread creation failed|unable to create thread'
    cause: a process could not start another thread or process
    advice: Build with fewer jobs, or raise the host's limit on processes. If even the first thread fails, update the engine, since Docker before 20.10.10 blocks the threads of newer bases.
    runAdvice: Use fewer workers or threads, for example with OMP_NUM_THREADS, or raise the host's limit on processes.
  - match: 'insufficient UIDs or GIDs available in user namespace'
    cause: your account has too few subordinate ids for Podman to unpack the image
    advice: An administrator must give you a range in /etc/subuid and /etc/subgid; the host's page has the command. Then run 'podman system migrate' there.
  - match: 'failed to register layer(?!.*(?:not permitted|not supported|invalid argument|permission denied))'
    cause: the engine could not unpack a layer, most likely for lack of space or inodes
    advice: Remove images you no longer need from the host, then build again.
    fix: freeSpace
  - match: 'setgroups \d+ failed|Could not switch (?:saved set-\w+-ID|group)|set(?:e?[ug]id|res[ug]id) \d+ failed'
    cause: apt could not switch to its own user, since the container has too few user ids
    advice: An administrator must give you a range in /etc/subuid and /etc/subgid; the host's page has the command. Then run 'podman system migrate' there.
  - match: 'Cannot change ownership to uid \d+|lchown \S+: invalid argument'
    cause: a file's owner can't be set in the container
    advice: Unpack archives with tar's --no-same-owner. If the file is the base's, your account needs a larger range in /etc/subuid and /etc/subgid.

  # The engine
  - match: 'unknown flag: --progress|buildx component is missing or broken'
    cause: Docker on the host has no working buildx plugin
    advice: Install docker-buildx there (docker-buildx-plugin for Docker's own packages), then refresh the host.
  - match: '/var/lib/snapd/void'
    cause: Docker on the host is a snap, and can't read the build's folder
    advice: Install Docker from the distribution's or Docker's own packages, or use Podman on that host.
  - match: 'the client connection is closing|error reading from server: (?:EOF|read unix)|failed to receive status: rpc error: code = Unavailable|received prior goaway|code = Unavailable desc = (?:transport is closing|connection error)|frontend grpc server closed unexpectedly|error waiting for container: (?:unexpected )?EOF'
    cause: the engine's client lost its connection to the daemon
    advice: See whether Docker was restarted on the host, then build again. Finished steps are cached.
    transient: true
  - match: 'permission denied while trying to connect to the [Dd]ocker (?:daemon|API)'
    cause: your account may not use Docker's daemon
    advice: Have an administrator add you to the group docker on the host, then log in again.
    runAdvice: Have an administrator add you to the group docker on the host, then log in again.
  - match: 'Cannot connect to the Docker daemon|failed to connect to the docker API'
    cause: Docker's daemon does not answer
    advice: See whether it is running on the host, and start it if not. Then try again.
    runAdvice: See whether it is running on the host, and start it if not. Then try again.
    transient: true
  - match: 'the --\w+ option requires BuildKit|[Uu]nknown flag: (?:mount|chmod|link)\b'
    cause: the Dockerfile needs BuildKit, and the host's builder is an older one
    advice: Install docker-buildx on the host (docker-buildx-plugin for Docker's own packages), then refresh the host.
  - match: 'short-name "([^"]+)" did not resolve|short-name resolution enforced'
    cause: Podman does not know which registry has the image
    advice: Write the image's name with its registry, such as docker.io/library/ubuntu:24.04.
  - match: 'no match(?:ing manifest)? for (?:platform in manifest|linux/)|no image found in (?:manifest list|image index) for architecture'
    cause: the image has no variant for the host's processor
    advice: Choose a base or a tag that is published for the host's architecture.
  - match: '(?i:exec format error)'
    cause: a program is not in a format that the host can run
    advice: It is most likely for another processor, so choose the image or the download for the host's architecture. A script needs '#!' on its first line.
    runAdvice: It is most likely for another processor, so use an image for the host's architecture. A script needs '#!' on its first line.
  - match: 'failed to (?:compute cache key|calculate checksum).*"([^"]+)":? not found|(?:COPY|ADD) failed: (?:file not found in build context|stat |no source files|[Ff]orbidden path)|checking on sources under .*no such file'
    cause: a file that is to be copied is not in the build's context, or in the stage that it is copied from
    advice: Check its path, which starts at the context's folder, and that .dockerignore does not leave it out.
  - match: '(?i:dockerfile parse error)|[Uu]nknown instruction: '
    cause: the builder can't read a line of the Dockerfile
    advice: Correct the line that the message names. A command that goes on needs a backslash at its line's end, and a here-document needs BuildKit.
  - match: 'invalid reference format|base name \(\S+\) should not be blank'
    cause: an image's name is empty or not valid
    advice: Write the name in lower case, and give a value to each argument in it. An ARG that FROM uses must stand before the first FROM.
  - match: 'error getting credentials - err:'
    cause: Docker's credential helper failed
    advice: Install or unlock the helper that credsStore names in ~/.docker/config.json on the host, or remove that entry.
  - match: 'max depth exceeded'
    cause: the image has more layers than the engine allows
    advice: Choose a base with fewer layers, or join several run steps into one.
  - match: 'network bridge not found|slirp4netns failed|could not find (?:slirp4netns|pasta)'
    cause: the engine has no network of its own
    advice: Build on the host's network. To make that the default, edit the host and choose it under Builds (--network host).
    fix: hostNetwork

  # Registries. The engine pulls over the host's network anyway, so these offer no fix.
  - match: 'toomanyrequests|/v2/\S+: 429 Too Many|reading manifest .*(?:StatusCode: 429|too many requests)|parsing HTTP 429 response'
    cause: the registry is limiting how much this host may pull
    advice: Log in to the registry on the host, or wait and build again. A base that is already on the host needs no pull.
    transient: true
  - match: '/v2/\S+: 403 Forbidden|reading manifest .*StatusCode: 403|parsing HTTP 403 response'
    cause: the registry refuses this host (status 403)
    advice: Log in to the registry on the host, with an account that may read the image. A proxy or a firewall on the way may also be what refuses.
  - match: 'received unexpected HTTP status: (5\d\d)|/v2/\S+: (5\d\d) [A-Z]'
    cause: the registry answered with status \1\2
    advice: The fault is the registry's or a proxy's. Wait and build again.
    transient: true
  - match: 'manifest unknown|manifest for \S+ not found|failed to resolve (?:reference|source metadata for) .*: not found$|no basic auth credentials|pull access denied|requested access to the resource is denied|failed to authorize: .*401 Unauthorized|/v2/\S+: 401 Unauthorized|unauthorized: (?:authentication required|incorrect username|access to the requested)'
    cause: the registry has no such image, or wants a login
    advice: Check the image's name and tag. For a private image, log in to the registry on the host.
  - match: '/v2/\S*: dial tcp: lookup'
    cause: the host could not look up a server's name
    advice: Check the registry's name in the base, and the host's DNS and proxy settings. Without a network, use a base that is already on the host.
    transient: true
  - match: '/v2/\S*: (?:dial tcp |proxyconnect |context deadline exceeded|net/http: (?:TLS handshake timeout|request canceled))'
    cause: the host could not reach the registry
    advice: Check the registry's address and port in the base, and the firewall and the engine's proxy settings on the host.
    transient: true
  - match: 'server gave HTTP response to HTTPS client|/v2/\S*: (?:tls: failed to verify|x509: )'
    cause: the registry has no certificate that the engine trusts
    advice: Give the engine on the host the registry's CA certificate, or list the registry as insecure in the engine's settings.

  # The network, as a step sees it
  - match: 'Temporary failure resolving|Could not resolve (?:host|proxy|'')|\[Errno -[235]\] |fatal: unable to look up|unable to resolve host address|dial tcp: lookup|(?<!: )Temporary failure in name resolution|Could not resolve hostname|dns error: failed to lookup|failed to lookup address information|getaddrinfo (?:EAI_AGAIN|ENOTFOUND)|Something wicked happened resolving'
    cause: the host could not look up a server's name
    advice: Check the name, and the host's DNS. If only containers can't look it up, build on the host's network; behind a proxy, set https_proxy in your profile on the host.
    runAdvice: Check the name, and the host's DNS. Behind a proxy, give the run https_proxy; without a network, download the files beforehand.
    fix: hostNetwork
    transient: true
  - match: 'ProxyError\(|407 +Proxy Authentication Required|CONNECT tunnel failed|Received HTTP code \d+ from proxy'
    cause: the proxy did not pass the request on
    advice: Check the address and the login in http_proxy and https_proxy on the host, and that the proxy allows that server.
    transient: true
  - match: 'Network is unreachable|No route to host|Connection timed out|connection timed out|ConnectTimeoutError|(?:connect|dial tcp \S+): (?:i/o timeout|timed out)|Operation timed out after|Connection to \S+ timed out'
    cause: the build could not reach a server
    advice: If the host itself reaches it, build on the host's network. Otherwise set http_proxy and https_proxy in your profile on the host, or list a server that it reaches in the recipe's Mirrors (YAML key 'mirrors').
    fix: hostNetwork
    transient: true
  - match: 'errno=Connection refused|\[Errno 111\] Connection refused|\(111: Connection refused\)|Failed to connect to \S+ port \d+'
    cause: a server did not accept the build's connection
    advice: Check its address and port, and that it is running. A mirror or proxy on the host's own 127.0.0.1 can be reached only on the host's network.
    fix: hostNetwork
    transient: true
  - match: 'CERTIFICATE_VERIFY_FAILED|SSL certificate problem|server (?:certificate )?verification failed|Certificate verification failed|ERROR: cannot verify \S+ certificate|invalid peer certificate: |x509: certificate signed by unknown authority|error setting certificate (?:verify locations|file)|Problem with the SSL CA cert|No system certificates available'
    cause: the image does not trust a server's TLS certificate
    advice: If the image lacks ca-certificates, add it to the recipe's apt packages (YAML key 'apt'). Behind a proxy that inspects TLS, use a base that has its CA certificate, and point PIP_CERT in the recipe's Variables (YAML key 'env') at it; also check the host's clock.
    runAdvice: Check that the image has ca-certificates. Behind a proxy that inspects TLS, point SSL_CERT_FILE and REQUESTS_CA_BUNDLE at its CA certificate.
  - match: 'RPC failed; (?:curl|result=|HTTP 5)|fatal: early EOF|unexpected disconnect while reading sideband|bytes of body are still expected'
    cause: git's transfer broke off
    advice: Build again, since the network or the server may have failed only once. If it keeps failing, clone less with --depth 1, or list a nearer server in the recipe's Mirrors (YAML key 'mirrors').
    transient: true
  - match: 'ReadTimeoutError[:(]|The read operation timed out|due to network timeout|curl: \(28\)|CondaHTTPError: HTTP 000|Caused by: operation timed out'
    cause: a download timed out
    advice: Build again. On a slow network, raise PIP_DEFAULT_TIMEOUT in the recipe's Variables (YAML key 'env') or uv's UV_HTTP_TIMEOUT, or list a nearer server in the recipe's Mirrors (YAML key 'mirrors').
    transient: true
  - match: 'Connection reset by peer|IncompleteRead\(|incomplete-download|RemoteDisconnected\(|gnutls_handshake\(\) failed|GnuTLS recv error|SSL_ERROR_SYSCALL|SSLEOFError|UNEXPECTED_EOF_WHILE_READING|Empty reply from server|curl: \((?:18|56|92)\)|Error reading from server|(?:failed to copy|short read|reading blob|writing blob).*(?:unexpected EOF|connection reset)|Connection failed \[IP'
    cause: a connection to a server broke off
    advice: Build again. If it keeps failing, check the host's proxy and firewall, or list another server in the recipe's Mirrors (YAML key 'mirrors').
    transient: true
  - match: '(?|(?:returned error:|HTTP error|with status|response status|: ERROR) (5\d\d|429)\b|Failed to fetch \S+ +(5\d\d|429) |too many (5\d\d|429) error responses|HTTP status server error \((5\d\d))'
    cause: a server answered with status \1
    advice: The server, or a proxy before it, is failing or overloaded. Wait and build again, or list another in the recipe's Mirrors (YAML key 'mirrors').
    transient: true
  - match: '(?|failed to GET \S+ with status (\d+)|invalid response status (\d+)|ERROR: HTTP error (\d+) while getting|curl: \(22\) .*error: (\d+)|\d ERROR (4\d\d): )'
    cause: the server answered the download with status \1
    advice: Check the URL, and the version that is a part of it.
  - match: 'gzip: stdin: (?:not in gzip format|unexpected end of file)|This does not look like a tar archive|End-of-central-directory signature not found|xz: \(stdin\): File format not recognized|zipfile\.BadZipFile: |ERROR: Wheel ''\S+'' located at \S+ is invalid'
    cause: an archive is damaged, or is not of the expected format
    advice: The download was most likely cut short, or is an error page. Check its URL, and give curl -fL so that it follows redirects and fails on errors.
    consequence: true
  - match: 'computed checksums? did NOT match|does not match expected value|file DOWNLOAD HASH mismatch'
    cause: a download does not have the checksum that the build expects
    advice: Build again, in case it was cut short. If it fails again, find out why the file has changed before you update the checksum.
    consequence: true
