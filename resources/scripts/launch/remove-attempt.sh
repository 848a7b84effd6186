# shellcheck shell=sh
# Removes the containers with the label $1. The engine's command follows.
label=$1
shift
"$@" ps --all --quiet --filter "label=$label" | xargs -r "$@" rm --force
