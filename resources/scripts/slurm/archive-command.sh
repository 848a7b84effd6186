# shellcheck shell=sh
# requires: slurm/archives
# Takes the place of an engine's client on a login node.
archives "$@"
