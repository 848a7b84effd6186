# shellcheck shell=sh disable=SC2154
# requires: images/names
# Gives the image $1, which has been copied here, the name $2 if that is set. $3 is set for one that this user built.
# $4 is the engine's quoted command. Unless $5 is set, status 3 says that another's image has the name.
command=$4
engine() { eval "$command"' "$@"'; }
[ -z "$2" ] || [ -n "$5" ] || is_free_or_own "$2" "$1" || exit 3
[ -z "$2" ] || give_name "$1" "$2" || exit
[ -z "$3" ] || grep -q -s -x "$1" "$own_images" || { mkdir -p "${own_images%/*}" && echo "$1" >>"$own_images"; }
