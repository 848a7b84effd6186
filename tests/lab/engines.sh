# shellcheck shell=bash disable=SC2154
# A lab host's Docker and Podman, with the base images.

import_bases() {
    "$@" import - debian:12-slim <"$state/bases/slim.tar"
    case $name in wsl | cramped | classic28 | east | west) return ;; esac
    "$@" import - lab/python:12 <"$state/bases/python.tar"
    if [[ $name = @(desktop|docker28|podman5) || ${state##*/} = demo ]]; then
        "$@" import - debian:forky-slim <"$state/bases/forky.tar"
    fi
}

# As Docker 29 installs itself: the images are in the system's containerd, and both start with 1,024 open files.
start_containerd() {
    mkdir -p /var/lib/containerd
    own_folder /var/lib/containerd 711
    [ "$name" != cramped ] || mount -t tmpfs -o size=600m,mode=711 tmpfs /var/lib/containerd
    [ "$name" = cramped ] || [ ! -e /usr/libexec/docker-29 ] || ln -f /usr/libexec/docker-29 /usr/bin/docker
    mkdir -p /etc/docker
    echo '{"features": {"containerd-snapshotter": true}}' >/etc/docker/daemon.json
    prlimit --nofile=1024: containerd &
    wait_for 60 test -S /run/containerd/containerd.sock
}

# Only one daemon has a bridge, since all hosts share a network. The demo lab's is the machine's, and gets none.
start_docker() {
    local bridge=none
    local -a daemon=(dockerd)
    if is_current && [ "$engine" != classic ]; then
        start_containerd
        daemon=(prlimit --nofile=1024: dockerd --containerd /run/containerd/containerd.sock)
    fi
    if [ "$engine" = both ] && [ "${state##*/}" != demo ]; then
        bridge=lab0
        ip link add "$bridge" type bridge
        ip address add 10.99.0.1/24 dev "$bridge"
    fi
    "${daemon[@]}" --data-root "$host/docker" --bridge "$bridge" --iptables=false --ip-forward=false --ip-masq=false \
        --exec-opt native.cgroupdriver=cgroupfs --cgroup-parent "/rockyard-lab-${state##*/}" &
    wait_for 60 docker version >/dev/null 2>&1
    [ "$engine" = cluster ] || import_bases docker
}

set_up_podman() {
    local settings=/home/$LAB_USER/.config/containers
    install -d -o "$LAB_UID" "$settings"
    printf '%s\n' '[storage]' 'driver = "overlay"' >"$settings/storage.conf"
    printf '%s\n' '[engine]' 'cgroup_manager = "cgroupfs"' 'events_logger = "file"' >/etc/containers/containers.conf
    mkdir -p /etc/containers/registries.conf.d
    printf '[[registry]]\nlocation = "127.0.0.1:%s"\ninsecure = true\n' "$LAB_REGISTRY_PORT" "$LAB_GUARDED_REGISTRY_PORT" \
        "$LAB_REFUSING_REGISTRY_PORT" >/etc/containers/registries.conf.d/lab.conf
    # crun refuses hybrid cgroups. A GPU host needs crun; `desktop` keeps the machine's cgroups as they are.
    if [ "$gpus" != none ] && mountpoint -q /sys/fs/cgroup/unified; then
        umount /sys/fs/cgroup/unified
    fi
    if is_current; then
        mkdir -p /var/lib/containers
        own_folder /var/lib/containers 755
    else
        printf '%s\n' '[storage]' 'driver = "overlay"' "graphroot = \"$host/podman\"" 'runroot = "/run/containers/storage"' \
            >/etc/containers/storage.conf
    fi
    mount --make-rshared /
    [[ $engine = @(node|cluster) ]] || import_bases setpriv --reuid "$LAB_UID" --regid "$LAB_UID" --init-groups --reset-env podman
}
