# shellcheck shell=sh
# Prints the account, the system, the device nodes and the first engine that works.
# Arguments: the sysfs folder, then the engines to try.
shift

found() {
    if command -v "$2" >/dev/null 2>&1; then echo "$1 $(command -v "$2")"; fi
}

hard_limit() {
    sed -n "s/^$1  *[^ ]*  *\([^ ]*\).*/\1/p" /proc/self/limits
}

# The store itself is often closed to the user, but a folder above it is on the same disk.
free_space() {
    folder=$1
    until stat -f -c 'freeBlocks %a
blockBytes %S' "$folder" 2>/dev/null; do
        [ -n "${folder#/}" ] || return 0
        folder=$(dirname "$folder")
    done
}

echo '@@ system'
echo "uid $(id -u)"
echo "gid $(id -g)"
echo "user $(id -un 2>/dev/null)"
printf 'home %s\n' "$HOME"
grep -q "^[^:]*:[^:]*:$(id -u):" /etc/passwd && echo inPasswdFile
[ -d "/run/user/$(id -u)/systemd" ] && [ ! -e "/var/lib/systemd/linger/$(id -un)" ] && echo endsAtLogout
sed -n 's/^PRETTY_NAME="*\([^"]*\).*/os \1/p' /etc/os-release 2>/dev/null
echo "cpus $(nproc)"
sed -n 's/^MemTotal: *\([0-9]*\).*/memoryKb \1/p' /proc/meminfo
[ "$(cat /sys/fs/selinux/enforce 2>/dev/null)" != 1 ] || echo selinuxEnforcing
[ "$(stat -f -c %T /sys/fs/cgroup/unified 2>/dev/null)" != cgroup2fs ] || echo hybridCgroups
sed -n 's/^CapEff:[[:space:]]*/capabilities /p' /proc/self/status
echo "mostFiles $(hard_limit 'Max open files')"
echo "mostProcesses $(hard_limit 'Max processes')"
echo "pidMax $(cat /proc/sys/kernel/pid_max)"
for program in crun runc catatonit slirp4netns pasta iptables nft; do found "$program" "$program"; done
[ ! -w /dev/net/tun ] || echo tun
found catatonit /usr/libexec/podman/catatonit

for device in /dev/kfd /dev/dri/renderD* /dev/infiniband; do
    [ -e "$device" ] || continue
    echo "@@ device $device"
    stat -L -c 'group %g
mode %a' "$device"
    if [ -r "$device" ] && [ -w "$device" ]; then echo userCanOpen; fi
done

for name in "$@"; do
    engine=$(command -v "$name") || continue
    echo "@@ info $name"
    info=$(timeout 25 "$engine" info --format '{{json .}}' 2>&1)
    printf '%s\n' "$info"
    echo "@@ engine $name"
    printf 'path %s\n' "$engine"
    store=$(printf '%s\n' "$info" | sed -n -E 's/.*"(DockerRootDir|graphRoot)": ?"([^"]*)".*/\2/p')
    [ -n "$store" ] || continue
    free_space "$store"
    case $info in *'"DockerRootDir"'*)
        echo "client $("$engine" --version)"
        echo "buildkitSetting ${DOCKER_BUILDKIT-}"
        "$engine" buildx version >/dev/null 2>&1 && echo buildx
        "$engine" network inspect bridge >/dev/null 2>&1 && echo bridge
        ;;
    esac
    break
done
exit 0
