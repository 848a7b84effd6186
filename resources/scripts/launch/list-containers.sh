# shellcheck shell=sh
# Describes the containers that carry the label $1, or all if that is empty, as a JSON array. The engine's command follows.
label=$1
shift
ids=$("$@" ps --all --quiet ${label:+--filter "label=$label"}) || exit
# A container may go away between the two calls; the rest are still described.
# shellcheck disable=SC2086
[ -z "$ids" ] || "$@" container inspect $ids || true
