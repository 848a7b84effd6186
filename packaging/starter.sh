# shellcheck shell=bash
# Gets this computer ready to build hip-starter: an engine, and the recipe's base image.

# Prints the engine that Rockyard will use for the host `local`, if one works.
working_engine() {
    build/bin/rockyard-cli host probe local --json 2>/dev/null | sed -n -E 's/.*"name": "(docker|podman)".*/\1/p' | grep .
}

has_hybrid_cgroups() {
    [ "$(stat -f -c %T /sys/fs/cgroup/unified 2>/dev/null)" = cgroup2fs ]
}

# Prints the engine's name. Installs Podman only where there is no engine at all: a lone Docker client is none.
ensure_engine() {
    working_engine && return
    if ! command -v dockerd >/dev/null && ! command -v podman >/dev/null && [ ! -S /var/run/docker.sock ] &&
        [ ! -e /snap/bin/docker ]; then
        install_packages "${PODMAN_PACKAGES[@]}"
        choose_overlay_storage
    fi
    # crun refuses hybrid cgroups, and Rockyard then runs Podman with runc.
    if command -v podman >/dev/null && has_hybrid_cgroups && ! command -v runc >/dev/null; then
        install_packages runc
    fi
    working_engine && return
    build/bin/rockyard-cli host probe local >/dev/null
    return 1
}

# Debian 12's Podman otherwise stores a user's images with vfs, which copies the whole image for every layer.
choose_overlay_storage() {
    local settings=${XDG_CONFIG_HOME:-$HOME/.config}/containers/storage.conf
    local store=${XDG_DATA_HOME:-$HOME/.local/share}/containers/storage
    if [ "$(id -u)" -ne 0 ] && [ ! -e "$settings" ] && [ ! -e "$store" ]; then
        mkdir -p "${settings%/*}"
        printf '[storage]\ndriver = "overlay"\n' >"$settings"
    fi
}

ensure_starter_base() {
    local engine=$1 base
    base=$(sed -n 's/^base: //p' resources/recipes/hip-starter.yaml)
    "$engine" image inspect "$base" >/dev/null 2>&1 && return
    say "Pulling $base"
    timeout 300 "$engine" pull "docker.io/library/$base" >&2 && return

    say "No registry is in reach, so $base is made from Debian's packages"
    install_packages "${BASE_IMAGE_PACKAGES[@]}"
    local folder suite status=0
    folder=$(mktemp -d)
    # Through a file, so that a failed run can't leave half an image under the base's name.
    suite=${base#*:}
    debian_root "${suite%-slim}" - >"$folder/base.tar" &&
        "$engine" import --change 'ENV PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin' \
            --change 'CMD ["bash"]' "$folder/base.tar" "$base" >&2 || status=$?
    rm -r "$folder"
    [ "$status" -eq 0 ] || echo "bootstrap: $base could not be made. Check that this computer reaches a Debian mirror." >&2
    return "$status"
}

run_starter() {
    local image
    image=rockyard/hip-starter:$(id -un | tr -c 'A-Za-z0-9_.\n-' _)
    say "There is no display, so hip-starter is built on this computer with rockyard-cli"
    build/bin/rockyard-cli build hip-starter --host local --tag "$image"
    say "Compiling its example for an MI300X and an RX 9070"
    build/bin/rockyard-cli run "$image" --host local -- \
        hipcc --offload-arch=gfx942 --offload-arch=gfx1201 /opt/examples/hello.hip -o /tmp/hello </dev/null
    say "For a shell in it: build/bin/rockyard-cli launch $image --host local"
}
