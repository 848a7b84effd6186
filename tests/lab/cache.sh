# shellcheck shell=bash
# The only part of the lab that uses the network: it fetches, once, what the lab later serves on loopback.

# As Debian's own slim images: no manuals, translations, package lists or downloads. Every test copies these files.
# shellcheck disable=SC2016 # mmdebstrap gives each hook the new root as $1.
make_base() {
    local target=$1
    shift
    mmdebstrap --quiet --variant=apt --aptopt='Acquire::Retries "3"' --dpkgopt=force-unsafe-io \
        --dpkgopt='path-exclude=/usr/share/doc/*' --dpkgopt='path-exclude=/usr/share/locale/*' \
        --dpkgopt='path-exclude=/usr/share/man/*/*' "$@" \
        --customize-hook='find "$1"/var/cache/apt "$1"/var/lib/apt/lists -type f -delete' bookworm "$target"
}

make_slim_base_and_mirror() {
    local target=$1 packages
    # All that the catalogue's entries install in a Debian 12 base.
    packages=$(xargs <"$(dirname "${BASH_SOURCE[0]}")/packages")
    mkdir -p "$target/www/debian" "$target/source"
    # shellcheck disable=SC2016
    make_base "$target/slim.tar" \
        --customize-hook="chroot \"\$1\" apt-get install -qq --download-only --no-install-recommends $packages" \
        --customize-hook="cp \"\$1\"/var/cache/apt/archives/*.deb $target/www/debian" \
        --customize-hook='sed -n "1s/^deb /deb-src /p" "$1"/etc/apt/sources.list >"$1"/etc/apt/sources.list.d/source.list' \
        --customize-hook='chroot "$1" sh -c "apt-get update -qq && cd /tmp && apt-get source -qq --download-only ucx openmpi"' \
        --customize-hook="mv \"\$1\"/tmp/*_* $target/source && rm \"\$1\"/etc/apt/sources.list.d/source.list"
    (cd "$target/www/debian" && apt-ftparchive packages . >Packages && apt-ftparchive release . >../Release && mv ../Release .)
}

make_source_archives() {
    local target=$1
    dpkg-source --no-check -x "$target"/source/ucx_*.dsc "$target/source/ucx-1.13.1" >/dev/null
    tar -C "$target/source" --exclude=.pc -czf "$target/www/ucx-1.13.1.tar.gz" ucx-1.13.1
    mv "$target"/source/openmpi_*.orig.tar.xz "$target/www/openmpi-4.1.4.tar.xz"
    rm -r "${target:?}/source"
}

# Gives BASE-offline.tar, whose apt knows only the lab's mirror.
make_offline_twin() {
    local twin=$1-offline.tar root
    root=$(mktemp -d)
    mkdir -p "$root/etc/apt"
    echo "deb [trusted=yes] http://127.0.0.1:$LAB_HTTP_PORT/debian ./" >"$root/etc/apt/sources.list"
    tar --delete ./etc/apt/sources.list <"$1.tar" >"$twin"
    tar -C "$root" --append -f "$twin" ./etc/apt/sources.list
    rm -r "$root"
}

fill_cache() {
    [ ! -d "$LAB_CACHE" ] || return 0
    echo "lab: making base images and a package mirror in $LAB_CACHE (once, about two minutes)" >&2
    local draft=$LAB_CACHE.draft
    rm -rf "$draft"
    mkdir -p "$draft"
    make_base "$draft/python.tar" --include=python3-pip,python3-setuptools,python3-wheel,git,ca-certificates &
    local python_base=$!
    make_slim_base_and_mirror "$draft"
    make_source_archives "$draft"
    wait "$python_base"
    make_offline_twin "$draft/slim"
    make_offline_twin "$draft/python"
    chmod -R a+rX "$draft"
    mv "$draft" "$LAB_CACHE"
}
