# shellcheck shell=bash disable=SC2034
# What bootstrap installs, and how. "a|b" takes the first name that the distribution has.

BUILD_PACKAGES=(
    g++ cmake ninja-build ccache pkg-config libgl-dev qt6-base-dev "qt6-svg-dev|libqt6svg6-dev" libqt6sql6-sqlite
    qt6-qpa-plugins qtkeychain-qt6-dev libssh-dev libspdlog-dev libyaml-cpp-dev libvterm-dev libcli11-dev
    libpcre2-dev nlohmann-json3-dev libarchive-dev libssl-dev git openssh-client fonts-dejavu-core
)
PODMAN_PACKAGES=(podman crun uidmap fuse-overlayfs catatonit slirp4netns passt dbus-user-session ca-certificates)
BASE_IMAGE_PACKAGES=(mmdebstrap debian-archive-keyring uidmap)
LAB_PACKAGES=(
    "${PODMAN_PACKAGES[@]}" "${BASE_IMAGE_PACKAGES[@]}" openssh-server git busybox iproute2 apt-utils dpkg-dev
    xz-utils procps fish tcsh zsh sudo libpam-oath zip docker-registry e2fsprogs tmux rootlesskit zstd
    slurmctld slurmd slurm-client munge curl gpg gpg-agent rsync
)
PACKAGING_PACKAGES=(dpkg-dev file lintian desktop-file-utils appstream patchelf xz-utils)
TEST_PACKAGES=(
    clang-format-19 "clang-tidy-22|clang-tidy-19" shellcheck xvfb xauth gnome-keyring dbus jq
    vim-tiny htop xterm python3 python3-packaging clang-19 make
)

as_root() {
    if [ "$(id -u)" -eq 0 ]; then
        "$@"
    else
        command -v sudo >/dev/null || fail "this needs root, and there is no sudo. As root, run: $*"
        sudo "$@"
    fi
}

is_installed() {
    local name
    for name in ${1//|/ }; do
        dpkg-query -W -f '${db:Status-Status}\n' "$name" 2>/dev/null | grep -qx installed && return
    done
    return 1
}

available_name() {
    local name
    for name in ${1//|/ }; do
        if [[ $(LC_ALL=C apt-cache policy "$name") == *"Candidate: "[0-9]* ]]; then
            break
        fi
    done
    echo "$name"
}

# Touches nothing, and asks for no password, when all of them are there.
install_packages() {
    command -v dpkg-query >/dev/null ||
        fail "this script installs with apt. On another system, install the equivalents of: $*"
    local package index
    local -a missing=()
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    say "Installing ${missing[*]}"
    as_root apt-get update -qq >&2 || echo "bootstrap: some package lists could not be updated; trying anyway" >&2
    for index in "${!missing[@]}"; do
        missing[index]=$(available_name "${missing[index]}")
    done
    # --no-remove stops apt from making room by removing an engine that is there.
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends --no-remove \
        -o Acquire::Retries=3 -o DPkg::Lock::Timeout=120 -o Dpkg::Use-Pty=0 "${missing[@]}" >/dev/null ||
        fail "apt could not install the packages; its message is above."
}

# The lab runs whichever Docker daemon is installed. Debian 13 packages the client and BuildKit's plugin apart from it.
install_lab_docker() {
    command -v dockerd >/dev/null || install_packages docker.io
    [ -x /usr/bin/docker ] || install_packages docker-cli
    if is_installed docker.io && [[ $(/usr/bin/docker --version) != *"version 20."* ]]; then
        install_packages docker-buildx
    fi
}
