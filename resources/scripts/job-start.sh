# shellcheck shell=sh disable=SC2154
# Makes a job's folder and starts the job apart from this login. Follows jobs.sh.
# Arguments: the job's id, then each file's name and content.
set -e
user_umask=$(umask)
umask 077
job=$jobs/$1
shift
mkdir -p "$jobs"
mkdir "$job" "$job/context"
cd "$job"
# Once the job runs, deleting the secrets is its own task.
trap '[ -e job.json ] || rm -rf secrets' EXIT
trap 'exit 1' TERM HUP PIPE
while [ $# -gt 0 ]; do
    case $1 in secrets/*) mkdir -p secrets ;; esac
    printf %s "$2" >"$1"
    shift 2
done
: >log
umask "$user_umask"

nohup setsid sh run.sh </dev/null >>log 2>&1 &

# The job puts job.json in place once its process is on record.
tries=0
until [ -e job.json ]; do
    tries=$((tries + 1))
    if [ "$tries" -gt 500 ]; then
        cat log >&2
        exit 1
    fi
    sleep 0.02
done
