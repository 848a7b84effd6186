# shellcheck shell=sh disable=SC2154
# requires: slurm/node slurm/granted

# Without a range of user ids, which accounts from a directory often lack, Podman can't unpack most images.
podman_has_ids() {
    [ "$(podman unshare cat /proc/self/uid_map 2>/dev/null | wc -l)" -gt 1 ]
}

run_podman() {
    [ -z "$id" ] || load_archive "$id" || exit
    set -- --entrypoint= "${id:-$image}" "$@"
    if [ -n "$granted" ] && [ -e /dev/kfd ]; then
        # Without a device cgroup ROCm needs every render node, so the others are hidden by name.
        for device in /dev/kfd /dev/dri/renderD*; do
            if opens "$device"; then set -- --device "$device" "$@"; fi
        done
        user_sets ROCR_VISIBLE_DEVICES || set -- --env "ROCR_VISIBLE_DEVICES=$visible" "$@"
    elif [ -n "$granted" ]; then
        for gpu in $(cdi_names "$granted" "$visible" /etc/cdi/* /var/run/cdi/*); do
            set -- --device "nvidia.com/gpu=$gpu" "$@"
        done
    fi
    [ ! -t 0 ] || set -- --tty --env TERM --detach-keys= "$@"
    # Where Slurm follows a job's processes by their parents, it loses the container, and this watcher too.
    # shellcheck disable=SC2016
    (setsid sh -c 'while [ -d "/proc/$0" ]; do sleep 1; done; podman kill "$1"' $$ "$name" </dev/null >/dev/null 2>&1 &)
    run_engine 'podman --cgroup-manager=cgroupfs' "$podman_flags" "$@"
}
