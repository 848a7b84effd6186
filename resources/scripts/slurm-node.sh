# shellcheck shell=sh
# Readies Podman on a compute node. Follows slurm-path.sh.
ready_podman() {
    find_in_profile podman || return
    # These come from the login node, and a job has no such session.
    [ -w "${XDG_RUNTIME_DIR-}" ] || unset XDG_RUNTIME_DIR DBUS_SESSION_BUS_ADDRESS
    # Podman's usual store is in the home, where it fails on a network file system, and where nodes would share it.
    [ -z "${CONTAINERS_STORAGE_CONF-}" ] && ! grep -q -s '^ *graphroot' "$HOME/.config/containers/storage.conf" &&
        ! grep -q -s '^ *rootless_storage_path' /etc/containers/storage.conf || return 0
    store=/var/tmp/rockyard-$(id -u)
    mkdir -m 700 "$store" 2>/dev/null
    [ "$(stat -c '%u %F' "$store")" = "$(id -u) directory" ] || { echo "$store is not your folder." >&2 && return 1; }
    export CONTAINERS_STORAGE_CONF="$store/storage.conf"
    printf '%s\n' '[storage]' 'driver = "overlay"' "graphroot = \"$store/images\"" "runroot = \"/tmp/${store##*/}\"" \
        >"$store/conf.$$" && mv "$store/conf.$$" "$CONTAINERS_STORAGE_CONF"
}

# Has this node's Podman hold the shelf's image with the id $1. Follows shelf.sh.
# shellcheck disable=SC2154
load_from_shelf() {
    podman image exists "$1" && return
    echo "Loading the image on $(uname -n)..." >&2
    podman load --quiet --input "$shelf_folder/$1.tar" >/dev/null
}
