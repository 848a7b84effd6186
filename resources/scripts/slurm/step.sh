# shellcheck shell=sh
# requires: slurm/path
# join_job NAME ARGUMENT...: runs a step beside what runs on the first node of the user's job of that name.
join_job() {
    find_in_profile srun
    number=$(timeout 20 squeue --all --noheader --states RUNNING --user "$(id -u)" --name "$1" --format %i | head -n 1)
    [ -n "$number" ] || { echo "Its Slurm job is not running." >&2 && exit 1; }
    shift
    exec srun --quiet --jobid "$number" --overlap --nodes 1 --ntasks 1 --relative 0 "$@"
}
