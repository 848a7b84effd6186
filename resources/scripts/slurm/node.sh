# shellcheck shell=sh
# requires: slurm/path slurm/archives
# Readies Podman on a compute node.
ready_podman() {
    find_in_profile podman || return
    # Through a session of the user's, containers would leave the job's limits.
    unset DBUS_SESSION_BUS_ADDRESS
    [ -w "${XDG_RUNTIME_DIR-}" ] || unset XDG_RUNTIME_DIR
    # Podman's usual store is in the home, where it fails on a network file system, and where nodes would share it.
    [ -z "${CONTAINERS_STORAGE_CONF-}" ] && ! grep -q -s '^ *graphroot' "$HOME/.config/containers/storage.conf" &&
        ! grep -q -s '^ *rootless_storage_path' /etc/containers/storage.conf || return 0
    store=/var/tmp/rockyard-$(id -u)
    mkdir -m 700 "$store" 2>/dev/null
    [ "$(stat -c '%u %F' "$store")" = "$(id -u) directory" ] || { echo "$store is not your folder." >&2 && return 1; }
    # Beside the store, since a job may have a /tmp of its own. Podman expects a restart to empty it.
    boot=$(cat /proc/sys/kernel/random/boot_id)
    (flock 9 && [ ! -e "$store/run/$boot" ] && rm -rf "$store/run" && mkdir -m 700 "$store/run" "$store/run/$boot") 9>"$store/lock"
    export CONTAINERS_STORAGE_CONF="$store/storage.conf" XDG_RUNTIME_DIR="$store/run"
    printf '%s\n' '[storage]' 'driver = "overlay"' "graphroot = \"$store/images\"" "runroot = \"$store/run/containers\"" \
        >"$store/conf.$$" && mv "$store/conf.$$" "$CONTAINERS_STORAGE_CONF"
}

# In our own store, what has lost its name and is over a week old.
prune_node() {
    [ -z "${store-}" ] || podman image prune --force --filter until=168h >/dev/null 2>&1
}

# Has this node's Podman hold the archived image with the id $1.
# shellcheck disable=SC2154
load_archive() {
    podman image exists "$1" && return
    prune_node
    echo "Loading the image on $(uname -n)..." >&2
    podman load --quiet --input "$archive_folder/$1.tar" >/dev/null
}
