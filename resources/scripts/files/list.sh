# shellcheck shell=sh disable=SC2154
# requires: files/target
# Describes the folder $1 under its whole path, and then up to $2 of its files. A link to a folder counts as one.
enter_target "$1" || exit
[ -r . ] || exit
find "$PWD" -maxdepth 0 -printf "$format" || exit
find -L . -mindepth 1 -maxdepth 1 -printf "$format" 2>/dev/null | head -z -n $(($2 * 3))
