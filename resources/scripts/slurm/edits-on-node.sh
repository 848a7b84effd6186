# shellcheck shell=sh
# requires: slurm/node builds/edits
engine() { podman --cgroup-manager=cgroupfs "$@"; }
ready_podman || exit
for name in $(engine ps --quiet --filter "name=^rockyard-slurm-$SLURM_JOB_ID-"); do
    print_edits "$name" || exit
done
