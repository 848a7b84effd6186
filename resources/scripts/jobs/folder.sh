# shellcheck shell=sh
# requires: jobs/holder
# Shared by the job scripts: where jobs live, and whether one still runs.

# Hosts may share a home folder, so each keeps its jobs apart.
machine=$(cat /etc/machine-id 2>/dev/null)
# shellcheck disable=SC2034
jobs=$HOME/.local/state/rockyard/jobs/${machine:-$(uname -n)}
# The ids of the images that this user built. It outlasts the jobs' folders.
# shellcheck disable=SC2034
own_images=${jobs%/*}/.images

# As holder_lives takes it, with spaces for its dots. Prints nothing for a zombie.
identity_of() {
    started=$(sed -n 's/.*) \([^Z] \)/\1/p' "/proc/$1/stat" 2>/dev/null | cut -d' ' -f20)
    [ -z "$started" ] || echo "$1 $started $(cat /proc/sys/kernel/random/boot_id)"
}

# job_is_running FOLDER; sets job_pid.
job_is_running() {
    [ ! -e "$1/outcome" ] && [ -s "$1/process" ] || return 1
    read -r job_pid job_start job_boot <"$1/process"
    holder_lives "$job_pid.$job_start.$job_boot"
}

job_still_waits() {
    { [ -L "$1/waiting" ] || [ -e "$1/waiting" ]; } && job_is_running "$1"
}

# These two follow a call of job_is_running. The first asks a job to wind up by itself.
interrupt_job() {
    kill -s USR1 "$job_pid"
}

kill_job() {
    kill -s KILL -- "-$job_pid"
}

# remove_job ID. A job on another disk is a link to its folder there. Its remove.sh deletes what it has elsewhere.
remove_job() {
    case $1 in '' | .* | */*) return 1 ;; esac
    [ ! -e "$jobs/$1/remove.sh" ] || sh "$jobs/$1/remove.sh" || return
    real=$(readlink "$jobs/$1") && [ "${real##*/}" = "$1" ] && rm -rf "$real"
    rm -rf "${jobs:?}/$1"
}
