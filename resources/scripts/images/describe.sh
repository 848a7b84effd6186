# shellcheck shell=sh
# requires: images/steadily
# Prints what the engine says of the image $1. Its command follows.
image=$1
shift
steadily "$@" image inspect "$image"
