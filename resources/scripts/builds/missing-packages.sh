# shellcheck shell=sh
# Runs in a container of a base without apt. Runs the commands $1, and prints the packages that they would have installed.
mkdir -p /opt/rockyard/lib
PATH=/opt/rockyard/python/bin:$PATH:/opt/rockyard/bin sh -c "$1" 2>/dev/null | sed -n 's/^error: the base has no apt, and lacks: //p' |
    tr ' ' '\n' | sort -u | xargs
