# shellcheck shell=bash disable=SC2034
# What the lab is made of. Every other script here reads this first.

# Name, SSH port, engine and GPUs of each host. Tests run on `desktop`, so the host `local` is a lab host too.
LAB_HOSTS=(
    "mi300x 22201 buildkit mi300x"
    "mi210 22202 legacy mi210"
    "radeon 22203 podman radeon"
    "bare 22204 none none"
    "desktop 22205 podman none"
    "nvidia 22207 both nvidia"
    "wsl 22208 podman wsl"
    "login 22209 login none"
    "node1 22210 node mi210"
    "node2 22219 node mi210"
    "docker28 22211 buildkit mi300x"
    "podman5 22212 podman rx9070"
    "cramped 22213 buildkit nvidia"
    "classic28 22215 classic none"
    "slurm26 22214 cluster mi210"
)
# Each of these has a network of its own, so only the test lab has them.
LAB_NETWORKED_HOSTS=(
    "east 22216 buildkit east"
    "west 22217 podman west"
)
# These run a current Debian. The others run the machine's own system.
LAB_CURRENT_HOSTS=(docker28 podman5 cramped classic28 slurm26)
# With --current these do too, so that whole suites meet the current engines.
LAB_UPGRADED_HOSTS=(mi300x radeon nvidia)
LAB_GUARDED_PORT=22206
LAB_FLEET_PORT=22230
LAB_GIT_PORT=22218
LAB_REGISTRY_PORT=22250
LAB_GUARDED_REGISTRY_PORT=22251
LAB_REFUSING_REGISTRY_PORT=22252
LAB_SLURM_PORT=22260
LAB_HTTP_PORT=22280

LAB_USER=dev
LAB_UID=2100
LAB_RENDER_GID=993
LAB_PASSPHRASE='open sesame'
LAB_PASSWORD='correct horse'
# Opens /private on the web server.
LAB_TOKEN='lab.t0ken$[4217]/x'
LAB_PROXY='http://ana:s3cret%21@127.0.0.1:9'
# The example secret of RFC 4226, in hexadecimal.
LAB_CODE_SECRET=3132333435363738393031323334353637383930

# Raise the number when cache.sh or the list of packages changes.
LAB_CACHE=/var/cache/rockyard-lab/5
# And this one for cache-current.sh.
LAB_CURRENT_CACHE=/var/cache/rockyard-lab/current-1

address_of() {
    case $1 in east) echo 10.98.1.2 ;; west) echo 10.98.2.2 ;; *) echo 127.0.0.1 ;; esac
}

fail() {
    printf 'lab: %s\n' "$*" >&2
    exit 1
}

# wait_for SECONDS COMMAND...
wait_for() {
    local deadline=$((SECONDS + $1))
    shift
    until "$@"; do
        ((SECONDS < deadline)) || return 1
        sleep 0.1
    done
}

# Writes this shell's process id and start time as the machine sees them; /proc must still be the machine's.
record_process() {
    local -a fields
    read -r -a fields </proc/self/stat
    echo "${fields[0]} ${fields[21]}" >"$1"
}
