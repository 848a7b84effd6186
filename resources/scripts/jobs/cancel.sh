# shellcheck shell=sh disable=SC2154
# requires: jobs/folder jobs/container-inits
# Stops a job and waits for it.
# Arguments: the job's id, a word if its containers must end before it is signalled, the name of its own container,
# and the engine's command.
job=$jobs/$1
steps_first=$2
check_container=$3
shift 3
job_is_running "$job" || exit 0
: >"$job/cancelled"

# Podman needs the care below only while it may have a container.
[ ! -e "$job/pulling" ] || steps_first=''
round=0
while job_is_running "$job"; do
    round=$((round + 1))
    # A check's container is no descendant of the job, and its command may ignore signals.
    [ ! -e "$job/results" ] || "$@" kill "$check_container" >/dev/null 2>&1
    # A signalled Podman leaves its step running and its working container behind, so end the step first.
    if [ -n "$steps_first" ]; then
        container_inits | xargs -r kill -KILL 2>/dev/null
    fi
    if [ "$round" -eq 100 ]; then
        kill -s KILL -- "-$job_pid"
    elif [ "$round" -eq 30 ] || [ "$round" -eq 60 ] || { [ "$round" -eq 1 ] && [ -z "$steps_first" ]; }; then
        kill -s TERM -- "-$job_pid"
    fi
    [ "$round" -lt 120 ] || exit 1
    sleep 0.1
done
