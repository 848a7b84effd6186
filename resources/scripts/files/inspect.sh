# shellcheck shell=sh disable=SC2154,SC2016
# requires: files/target
# Describes those paths of standard input that exist. Arguments: the folder, the mode to make it with, the sync's id;
# for a sync also its source, with that folder's inode and time, by which a host that shares it knows it.
if [ $# -gt 3 ] && [ "$(stat -c '%i %Y' "$4" 2>/dev/null)" = "$5" ]; then
    find_target "$1"
    root=$(readlink -m "$root")
    case ${root%/}/ in "$4"/*) exit 3 ;; esac
    case $4/ in "${root%/}"/*) exit 3 ;; esac
fi
enter_target "$1" "$2" || exit
for stale in ".rockyard-$3".*; do
    [ ! -d "$stale" ] || { lock_target && rm -rf "$stale"; }
done
xargs -0 sh -c 'find "$@" -maxdepth 0 -printf "$0"' "$format" 2>/dev/null
exit 0
