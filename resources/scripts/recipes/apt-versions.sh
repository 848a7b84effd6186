# shellcheck shell=sh disable=SC1091
# What only a lock needs of it. It stands apart, so that a change to it repeats no compiling step.
. /opt/rockyard/lib/apt.sh

install_versions() { install_packages --no-remove --allow-downgrades "$@"; }

installed_packages() {
    dpkg-query -W -f '${db:Status-Status} ${Package} ${Version}\n' 2>/dev/null | sed -n 's/^installed //p' | uniq
}
