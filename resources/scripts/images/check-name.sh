# shellcheck shell=sh
# requires: images/names
# Prints "taken" if the name $1 belongs to an image that this user did not build or copy under it.
# $2 is the engine's quoted command.
command=$2
engine() { eval "$command"' "$@"'; }
is_free_or_own "$1" || echo taken
