# shellcheck shell=sh
# Shared by the job scripts: where jobs live, and whether one still runs.

# Hosts may share a home folder, so each keeps its jobs apart.
machine=$(cat /etc/machine-id 2>/dev/null)
# shellcheck disable=SC2034
jobs=$HOME/.local/state/rockyard/jobs/${machine:-$(uname -n)}
# The ids of the images that this user built. It outlasts the jobs' folders.
# shellcheck disable=SC2034
own_images=${jobs%/*}/.images

# A process id alone can be reused; with its start time and the boot it can't. Prints nothing for a zombie.
identity_of() {
    started=$(sed -n 's/.*) \([^Z] \)/\1/p' "/proc/$1/stat" 2>/dev/null | cut -d' ' -f20)
    [ -z "$started" ] || echo "$1 $started $(cat /proc/sys/kernel/random/boot_id)"
}

# job_is_running FOLDER; sets job_pid.
job_is_running() {
    [ ! -e "$1/outcome" ] && [ -s "$1/process" ] || return 1
    read -r recorded <"$1/process"
    job_pid=${recorded%% *}
    [ "$(identity_of "$job_pid")" = "$recorded" ]
}

# remove_job ID. A job on another disk is a link to its folder there.
remove_job() {
    case $1 in '' | .* | */*) return 1 ;; esac
    real=$(readlink "$jobs/$1") && [ "${real##*/}" = "$1" ] && rm -rf "$real"
    rm -rf "${jobs:?}/$1"
}
