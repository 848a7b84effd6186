# shellcheck shell=sh disable=SC2154,SC2034
# requires: jobs/folder slurm/path
# Puts Slurm in the place of the host's processes, for the job scripts.
on_slurm=yes
find_in_profile squeue

# A cluster's login nodes and compute nodes all see the same jobs.
cluster=${SLURM_CLUSTER_NAME:-$(cat "$jobs.cluster" 2>/dev/null)}
if [ -z "$cluster" ]; then
    cluster=$(timeout 20 scontrol show config | sed -n 's/^ClusterName *= *//p')
    [ -n "$cluster" ] || { echo "Slurm does not report its cluster's name." >&2 && exit 1; }
    mkdir -p "${jobs%/*}" && echo "$cluster" >"$jobs.cluster"
fi
jobs=${jobs%/*}/slurm-$(echo "$cluster" | tr '[:upper:]' '[:lower:]')

# note_slurm FOLDER TIME 'STATE|NODE|REASON'
note_slurm() {
    rest=${3#*|}
    printf '%s\n' "slurmAsked $2" "slurmState ${3%%|*}" "slurmNode ${rest%%|*}" "slurmReason ${rest#*|}" >"$1/slurm.$$" &&
        mv "$1/slurm.$$" "$1/slurm"
}

# Slurm forgets a job minutes after its end. Its accounts may remember, and its last words are in the log.
forgotten_state() {
    timeout 20 sacct --noheader -X -P -o State -j "$(cut -d' ' -f2 "$1/slurm-id")" 2>/dev/null | cut -d' ' -f1 | grep -m 1 . ||
        case $(tail -c 100000 "$1/log" | grep -a -F '*** JOB ' | tail -n 1) in
        *'TIME LIMIT'*) echo TIMEOUT ;;
        *PREEMPTION*) echo PREEMPTED ;;
        *'NODE FAILURE'*) echo NODE_FAIL ;;
        *CANCELLED*) echo CANCELLED ;;
        *) echo UNKNOWN ;;
        esac
}

# job_is_running FOLDER [SECONDS]. All viewers share one answer for that long, to spare the controller. One that
# doesn't answer says nothing about the job.
job_is_running() {
    [ ! -e "$1/outcome" ] && [ -s "$1/slurm" ] || return 1
    { read -r _ asked && read -r _ slurm_state; } <"$1/slurm"
    now=$(date +%s)
    case $slurm_state in
    # A network file system may show the outcome a minute late.
    COMPLETED) return $((now - asked > 90)) ;;
    CANCELLED | FAILED | TIMEOUT | PREEMPTED | NODE_FAIL | OUT_OF_MEMORY | BOOT_FAIL | DEADLINE | UNKNOWN) return 1 ;;
    esac
    [ $((now - asked)) -ge "${2-3}" ] || return 0
    answer=$(timeout 20 squeue --all --noheader --states all --user "$(id -u)" --name "rockyard-${1##*/}" \
        --format '%T|%N|%r' 2>/dev/null) || answer=$slurm_state'||'
    note_slurm "$1" "$(date +%s)" "${answer:-$(forgotten_state "$1")||}" || return 0
    job_is_running "$1" 60
}

# One call of squeue serves a whole sweep.
job_still_waits() {
    [ -n "${pending-}" ] ||
        pending=" $(timeout 20 squeue --all --noheader --states PENDING --user "$(id -u)" --format %j | tr '\n' ' ')"
    case $pending in *" rockyard-${1##*/} "*) ;; *) return 1 ;; esac
}

kill_job() {
    scancel --user "$(id -u)" --name "rockyard-${1##*/}"
}

# A job that has yet to start its script finds the file `cancelled` when it does.
interrupt_job() {
    if [ "$slurm_state" = PENDING ]; then
        kill_job "$1"
    else
        scancel --batch --signal USR1 --user "$(id -u)" --name "rockyard-${1##*/}"
    fi
}

# Slurm's signal can end a step before it reaches the job's own shell.
slurm_is_ending() {
    case $(timeout 20 squeue --noheader --jobs "$SLURM_JOB_ID" --format %T 2>/dev/null) in RUNNING | '') return 1 ;; esac
}

# In the job's folder. It is not requeued, since its secrets go with its first end.
submit_job() {
    eval "set -- $(cat sbatch-flags)"
    note_slurm . $(($(date +%s) + 60)) 'PENDING||'
    mv job.json.new job.json
    if ! number=$(sbatch --parsable --job-name "rockyard-${job##*/}" --nodes 1 --ntasks 1 --no-requeue --chdir "$job" \
        --output log --open-mode append "$@" --wrap 'exec sh run.sh' </dev/null); then
        remove_job "${job##*/}"
        return 4
    fi
    echo "slurmId ${number%%;*}" >slurm-id
    note_slurm . 0 'PENDING||'
}
