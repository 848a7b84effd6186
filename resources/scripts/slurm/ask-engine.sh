# shellcheck shell=sh
# requires: slurm/node
# Runs on a compute node: loads the archived image $1, and calls Podman with the other arguments.
ready_podman || { echo "The node $(uname -n) has no Podman." >&2 && exit 1; }
load_archive "$1" || exit
shift
exec podman --cgroup-manager=cgroupfs "$@"
