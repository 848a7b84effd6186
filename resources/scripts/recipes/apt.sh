# shellcheck shell=sh disable=SC2016
# What any stage needs of the distribution's package manager.

has_packages() { dpkg -s "$@"; }
install_packages() { DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "$@"; }
with_package_lists() { apt-get update && "$@" && rm -rf /var/lib/apt/lists/*; }

# borrow_package NAME FOLDER: unpacks it without installing it. FOLDER keeps the download for images like this one.
borrow_package() {
    kept=$2/$1-$(cksum </var/lib/dpkg/status | cut -d' ' -f1)
    if [ ! -d "$kept" ]; then
        rm -rf "$kept.new" && mkdir -p "$kept.new/partial" && timeout 60 apt-get -o Acquire::Retries=0 update &&
            install_packages --download-only -o Dir::Cache::archives="$kept.new" "$1" && mv "$kept.new" "$kept" || return
    fi
    for package in "$kept"/*.deb; do dpkg -x "$package" "/tmp/$1" || return; done
    cp -R "/tmp/$1/usr/." /usr
}

after_each_install() {
    [ ! -d /etc/apt/apt.conf.d ] || echo "DPkg::Post-Invoke {\"$1 || true\";};" >/etc/apt/apt.conf.d/90rockyard
}
