# shellcheck shell=sh
# requires: slurm/step
# Runs the script $1 beside each of the user's running shells that one of the other arguments names.
script=$1
shift
find_in_profile srun
jobs=$(timeout 20 squeue --all --noheader --states RUNNING --user "$(id -u)" --format %j) || exit
for name; do
    for job in $(echo "$jobs" | grep -x "rockyard-$name-[0-9a-f]*"); do
        (join_job "$job" /bin/sh -c "$script" </dev/null) || exit
    done
done
