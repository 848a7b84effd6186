# shellcheck shell=sh disable=SC2154
# requires: files/target
# Describes up to $2 of the files in the folder $1, at any depth.
enter_target "$1" || exit
find . ! -type d -printf "$format" 2>/dev/null | head -z -n $(($2 * 3))
