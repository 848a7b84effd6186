# shellcheck shell=sh disable=SC2154,SC2016
# requires: files/target
# Describes those paths of standard input that exist. Arguments: the folder, the mode to make it with, the sync's id.
enter_target "$1" "$2" || exit
for stale in ".rockyard-$3".*; do
    [ ! -d "$stale" ] || { lock_target && rm -rf "$stale"; }
done
xargs -0 sh -c 'find "$@" -maxdepth 0 -printf "$0"' "$format" 2>/dev/null
exit 0
