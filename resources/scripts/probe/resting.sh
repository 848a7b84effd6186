# shellcheck shell=sh disable=SC2034
# $2 names the GPUs whose sensors probe/use.sh is to leave alone.
resting=$2
