# shellcheck shell=sh
# Prints "taken" if the name $1 belongs to an image that this user did not build or copy under it.
# $2 is the engine's quoted command. Follows jobs.sh and image-names.sh.
command=$2
engine() { eval "$command"' "$@"'; }
is_free_or_own "$1" || echo taken
