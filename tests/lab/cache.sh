# shellcheck shell=bash
# With cache-current.sh, the only part of the lab that uses the network: it fetches, once, what the lab later serves on
# loopback.

# make_base SUITE TARGET OPTION...
# As Debian's own slim images: no manuals, translations, package lists or downloads. Every test copies these files.
# shellcheck disable=SC2016 # mmdebstrap gives each hook the new root as $1.
make_base() {
    local suite=$1 target=$2
    shift 2
    debian_root --dpkgopt=force-unsafe-io \
        --dpkgopt='path-exclude=/usr/share/doc/*' --dpkgopt='path-exclude=/usr/share/locale/*' \
        --dpkgopt='path-exclude=/usr/share/man/*/*' "$@" \
        --customize-hook='find "$1"/var/cache/apt "$1"/var/lib/apt/lists -type f -delete' "$suite" "$target"
}

index_mirror() {
    (cd "$1" && apt-ftparchive packages . >Packages && apt-ftparchive release . >"$1.Release" && mv "$1.Release" Release)
}

make_slim_base_and_mirror() {
    local target=$1 packages
    # All that the catalogue's entries install in a Debian 12 base.
    packages=$(xargs <"$(dirname "${BASH_SOURCE[0]}")/packages")
    mkdir -p "$target/www/debian" "$target/source"
    # shellcheck disable=SC2016
    make_base bookworm "$target/slim.tar" \
        --customize-hook="chroot \"\$1\" apt-get install -qq --download-only --no-install-recommends $packages" \
        --customize-hook="cp \"\$1\"/var/cache/apt/archives/*.deb $target/www/debian" \
        --customize-hook='sed -n "1s/^deb /deb-src /p" "$1"/etc/apt/sources.list >"$1"/etc/apt/sources.list.d/source.list' \
        --customize-hook='chroot "$1" sh -c "apt-get update -qq && cd /tmp && apt-get source -qq --download-only ucx openmpi"' \
        --customize-hook="mv \"\$1\"/tmp/*_* $target/source && rm \"\$1\"/etc/apt/sources.list.d/source.list"
    index_mirror "$target/www/debian"
}

make_source_archives() {
    local target=$1
    dpkg-source --no-check -x "$target"/source/ucx_*.dsc "$target/source/ucx-1.13.1" >/dev/null
    tar -C "$target/source" --exclude=.pc -czf "$target/www/ucx-1.13.1.tar.gz" ucx-1.13.1
    mv "$target"/source/openmpi_*.orig.tar.xz "$target/www/openmpi-4.1.4.tar.xz"
    rm -r "${target:?}/source"
}

# make_offline_twin BASE MIRROR: gives BASE-offline.tar, whose apt knows only that mirror of the lab.
make_offline_twin() {
    local twin=$1-offline.tar root
    root=$(mktemp -d)
    mkdir -p "$root/etc/apt"
    echo "deb [trusted=yes] http://127.0.0.1:$LAB_HTTP_PORT/$2 ./" >"$root/etc/apt/sources.list"
    tar --delete ./etc/apt/sources.list <"$1.tar" >"$twin"
    tar -C "$root" --append -f "$twin" ./etc/apt/sources.list
    rm -r "$root"
}

make_debian_12_cache() {
    local target=$1
    make_base bookworm "$target/python.tar" --include=python3-pip,python3-setuptools,python3-wheel,git,ca-certificates &
    local python_base=$!
    make_slim_base_and_mirror "$target"
    make_source_archives "$target"
    wait "$python_base"
    make_offline_twin "$target/slim" debian
    make_offline_twin "$target/python" debian
}

# fill_once FOLDER FUNCTION
fill_once() {
    [ ! -d "$1" ] || return 0
    echo "lab: making systems and a package mirror in $1 (once, a few minutes)" >&2
    rm -rf --one-file-system "$1.draft"
    mkdir -p "$1.draft"
    "$2" "$1.draft"
    chmod -R a+rX "$1.draft"/{*.tar,www}
    mv "$1.draft" "$1"
}

fill_cache() {
    fill_once "$LAB_CURRENT_CACHE" make_current_cache &
    local current=$!
    fill_once "$LAB_CACHE" make_debian_12_cache
    wait "$current"
}
