# shellcheck shell=sh disable=SC1091
# Prints each package as a lock names it, with its version.
. /opt/rockyard/lib/distributions.sh
. /opt/rockyard/lib/apt-versions.sh
installed_packages | sed 's/^/apt:/'
distributions | awk '{ print $3 ":" $1, $2 }'
