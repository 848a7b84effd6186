# shellcheck shell=bash
# Fetches, once, what is newer than the machine: the root of the current hosts, and hip-starter's base with its packages.

CURRENT_HOST_PACKAGES=(
    docker.io docker-cli docker-buildx containerd rootlesskit slirp4netns
    podman crun uidmap passt fuse-overlayfs catatonit apptainer squashfuse fakeroot
    slurmctld slurmd slurm-client munge
    passwd bsdutils mount openssh-client openssh-server sudo git busybox iproute2 procps tmux zstd xz-utils
    fish tcsh zsh
)

make_starter_base_and_mirror() {
    local target=$1
    mkdir -p "$target/www/forky"
    # shellcheck disable=SC2016 # mmdebstrap gives each hook the new root as $1.
    make_base forky "$target/forky.tar" \
        --customize-hook='chroot "$1" apt-get install -qq --download-only --no-install-recommends hipcc less nano >/dev/null' \
        --customize-hook="cp \"\$1\"/var/cache/apt/archives/*.deb $target/www/forky"
    index_mirror "$target/www/forky"
    make_offline_twin "$target/forky" forky
}

# Debian has no client 29, and its lists differ from those of 28.
add_docker_client_29() {
    if ! command -v micromamba >/dev/null; then
        echo "lab: there is no micromamba to fetch Docker's client 29, so docker28 gets Debian's client" >&2
        return
    fi
    micromamba create --quiet --yes --root-prefix "$1/mamba" --prefix "$1/client" --channel conda-forge --no-deps 'docker-cli=29' >/dev/null
    install "$1/client/bin/docker" "$1/root/usr/libexec/docker-29"
    rm -rf "$1/mamba" "$1/client"
}

make_current_cache() {
    local target=$1 packages=${CURRENT_HOST_PACKAGES[*]}
    make_starter_base_and_mirror "$target" &
    local base=$!
    # Only unstable has Apptainer.
    make_base sid "$target/root" --include="${packages// /,}"
    add_docker_client_29 "$target"
    wait "$base"
}
