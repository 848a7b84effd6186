# shellcheck shell=sh disable=SC2015,SC2016
# What any stage needs of the distribution's package manager.

has_packages() { dpkg -s "$@"; }
install_packages() { DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "$@"; }
has_package_manager() { command -v apt-get >/dev/null; }

# Vendors retire their repositories, and the bases that name them live on.
with_package_lists() {
    lists=$(apt-get update 2>&1) && echo "$lists" || {
        echo "$lists" | sed 's/^E: /apt: /'
        echo "$lists" | sed -n 's|^Err:[0-9]* \([^ ]*\).*|WARNING: the apt source \1 of the base does not work, so packages come from the others. Remove it from the base, or in a run step.|p' | sort -u
    }
    "$@" && rm -rf /var/lib/apt/lists/*
}

install_missing() {
    has_package_manager || { echo "error: the base has no apt, and lacks: $*" && return 1; }
    with_package_lists install_packages "$@"
}

# borrow_package NAME FOLDER: unpacks it without installing it. FOLDER keeps the download for images like this one.
borrow_package() {
    kept=$2/$1-$(cksum </var/lib/dpkg/status | cut -d' ' -f1)
    if [ ! -d "$kept" ]; then
        rm -rf "$kept.new" && mkdir -p "$kept.new/partial" && { timeout 60 apt-get -o Acquire::Retries=0 update || true; } &&
            install_packages --download-only -o Dir::Cache::archives="$kept.new" "$1" && mv "$kept.new" "$kept" || return
    fi
    for package in "$kept"/*.deb; do dpkg -x "$package" "/tmp/$1" || return; done
    cp -R "/tmp/$1/usr/." /usr
}

after_each_install() {
    [ ! -d /etc/apt/apt.conf.d ] || echo "DPkg::Post-Invoke {\"$1 || true\";};" >/etc/apt/apt.conf.d/90rockyard
}
