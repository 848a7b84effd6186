# shellcheck shell=sh
# requires: probe/readers
# Prints the account, the system, the device nodes and the first engine that works.
# Arguments: the sysfs folder, `sudo` or `direct`, `launch` to add what only a launch needs, then any engines to try.
as_root=
[ "$2" != sudo ] || as_root='sudo -n'
purpose=$3
shift 3

# Sets `program` to its path, without a process.
find_program() {
    rest=$PATH:
    while [ -n "$rest" ]; do
        program=${rest%%:*}/$1
        rest=${rest#*:}
        [ ! -f "$program" ] || [ ! -x "$program" ] || return 0
    done
    return 1
}

# The store itself is often closed to the user, but a folder above it is on the same disk.
free_space() {
    folder=$1
    until stat -f -c 'freeBlocks %a
blockBytes %S
inodes %c
freeInodes %d
storageType %T' "${folder:-/}" 2>/dev/null; do
        case $folder in */*) folder=${folder%/*} ;; *) return ;; esac
    done
}

# containerd_root INFO: prints nothing unless Docker keeps its images in the system's containerd, outside its own folder.
containerd_root() {
    case $1 in
    *name=rootless* | *'/docker/containerd/containerd.sock"'*) ;;
    *io.containerd.snapshotter*)
        [ -e /run/containerd/containerd.sock ] || return 0
        root=$(sed -n -E "/^[[:space:]]*\[/q; s/^[[:space:]]*root *= *[\"'](.*)[\"'].*/\1/p" /etc/containerd/config.toml 2>/dev/null)
        echo "${root:-/var/lib/containerd}"
        ;;
    esac
}

# Containers inherit their hard limit from containerd. Prints the owner and the limits of each that can be seen.
containerd_limits() {
    grep -l -s -x containerd /proc/[0-9]*/comm | while read -r comm; do
        echo "$(grep -s ^Uid: "${comm%/*}/status") $(grep -s '^Max open files' "${comm%/*}/limits")"
    done
}

echo '@@ system'
unset OMP_NUM_THREADS OMP_THREAD_LIMIT # nproc would obey them.
uid=$(id -u)
user=$(id -un 2>/dev/null)
printf '%s\n' "uid $uid" "gid $(id -g)" "groups $(id -G)" "user $user" "home $HOME" "cpus $(nproc)"
[ -d "/run/user/$uid/systemd" ] && [ ! -e "/var/lib/systemd/linger/$user" ] && echo endsAtLogout
[ ! -d /run/systemd/system ] || echo systemd
[ ! -e /sys/fs/cgroup/unified/cgroup.procs ] || echo hybridCgroups
[ ! -w /dev/net/tun ] || echo tun
[ ! -e /dev/dxg ] || echo dxg
for name in crun runc catatonit slirp4netns pasta iptables nft nvidia-container-runtime-hook sbatch; do
    if find_program "$name"; then printf '%s\n' "$name $program"; fi
done
[ ! -x /usr/libexec/podman/catatonit ] || echo catatonit
read -r boot </proc/sys/kernel/random/boot_id && echo "boot $boot"
for settings in /etc/nvidia-container-runtime/config.toml "$HOME/.config/nvidia-container-runtime/config.toml"; do
    if [ -e "$settings" ] && grep -q '^no-cgroups *= *true' "$settings"; then echo nvidiaSkipsCgroups; fi
done
# A file's name says nothing of its kind. After an update of the driver, the libraries that it names are gone.
for spec in /etc/cdi/*.json /etc/cdi/*.yaml /var/run/cdi/*.json /var/run/cdi/*.yaml; do
    if [ ! -r "$spec" ] || ! grep -q -E 'kind"?: *.?nvidia\.com/gpu([^.[:alnum:]_-]|$)' "$spec"; then continue; fi
    echo "@@ cdi $spec"
    grep -a -o -w -E 'name"?: *"?[A-Za-z0-9:._/-]+' "$spec"
    grep -a -o -E 'hostPath"?: *"?/[^]",} ]+' "$spec" | while read -r path; do
        [ -e "/${path#*/}" ] || echo "missing /${path#*/}"
    done
done
echo '@@ wsl'
for library in /usr/lib/wsl/lib/libdxcore.so /opt/rocm/lib/librocdxg.so /opt/rocm/lib/libhsa-runtime64.so.1; do
    [ ! -e /dev/dxg ] || [ ! -e "$library" ] || echo "$library"
done
echo '@@ files'
lines_of "^([0-9][^:]*\$|PRETTY_NAME=|Mem(Total|Available):|CapBnd:|Max (open files|processes|locked memory)|Kill[A-Za-z]* *=)" \
    /etc/os-release /proc/meminfo /proc/self/status /proc/self/limits /proc/sys/kernel/pid_max \
    /proc/sys/kernel/osrelease /sys/fs/selinux/enforce /etc/systemd/logind.conf \
    /usr/lib/systemd/logind.conf.d/*.conf /etc/systemd/logind.conf.d/*.conf
! grep -q -s "^[^:]*:[^:]*:$uid:" /etc/passwd || echo /etc/passwd:listed

echo '@@ devices'
stat -L -c '%n:%g %a %G' /dev/kfd /dev/dri/renderD* /dev/nvidia[0-9]* /dev/infiniband /dev/dxg 2>/dev/null
for device in /dev/kfd /dev/dri/renderD* /dev/nvidia[0-9]* /dev/infiniband /dev/dxg; do
    if [ -r "$device" ] && [ -w "$device" ]; then echo "$device:opens"; fi
done

[ $# -gt 0 ] || exit 0
# The engine may be on a PATH that only the user's profile sets.
if ! find_program "$1" && ! find_program "${2-$1}"; then
    PATH=$PATH:$(echo 'printenv PATH; exit' | timeout 5 "${SHELL:-sh}" -l 2>/dev/null | grep /bin | tail -n 1)
fi
for name in "$@"; do
    find_program "$name" || continue
    echo "@@ info $name"
    # shellcheck disable=SC2086
    info=$(timeout 25 $as_root "$program" info --format '{{json .}}' 2>&1)
    [ $? -ne 124 ] || info='No answer within 25 seconds.'
    printf '%s\n' "$info" "@@ engine $name" "path $program" "${as_root:+sudo}"
    store=$(printf '%s\n' "$info" | sed -n -E 's/.*"(DockerRootDir|graphRoot)": ?"([^"]*)".*/\2/p')
    [ -n "$store" ] || continue
    elsewhere=$(containerd_root "$info")
    echo "store ${elsewhere:-$store}"
    free_space "${elsewhere:-$store}"
    case $info in *'"DockerRootDir"'*)
        echo "buildkitSetting ${DOCKER_BUILDKIT-}"
        # Clients from 24 on describe themselves in the info. Beside an old daemon, an older one is as good as its twin.
        case $purpose$info in
        *'"DefaultAPIVersion"'* | show*'"ServerVersion":"20.'*) ;;
        *) echo "client $("$program" --version)" ;;
        esac
        if [ "$purpose" = launch ] && $as_root "$program" network inspect bridge >/dev/null 2>&1; then echo bridge; fi
        echo '@@ containerd'
        containerd_limits
        ;;
    esac
    break
done
