# shellcheck shell=sh disable=SC1091,SC2086
# restore FILE: sets the packages to the versions in it. What can't be had is left, and the job's report names it.
. /opt/rockyard/lib/apt-versions.sh
differing=$(rockyard-tool list-packages | grep -v -x -F -f - "$1")
apt=$(echo "$differing" | sed -n 's/^apt:\([a-z0-9].*\) /\1=/p')
pip=$(echo "$differing" | sed -n 's/^pip:\([a-z0-9].*\) /\1==/p')
install_each() (
    wanted=$1
    shift
    set -f
    "$@" $wanted || for each in $wanted; do "$@" "$each" || true; done
)
[ -z "$apt" ] || with_package_lists install_each "$apt" install_versions
[ -z "$pip" ] || install_each "$pip" python3 -m pip install --no-cache-dir --no-deps
