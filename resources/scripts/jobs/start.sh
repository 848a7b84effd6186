# shellcheck shell=sh disable=SC2154
# requires: jobs/folder
# Makes a job's folder and starts the job apart from this login.
# Arguments: the job's id, the folder for it if not the usual one, the days to keep old logs (0 for ever), how much to
# lower its priority, then each file's name and content. Among those, prepare.sh is run before it starts.
if [ "$3" -gt 0 ]; then
    find -L "$jobs" -mindepth 2 -maxdepth 2 -name log -mtime "+$(($3 - 1))" 2>/dev/null | while read -r old; do
        old=${old%/log}
        if [ -e "$old/keep" ] || [ -e "$old/cleaned" ] || job_is_running "$old"; then continue; fi
        # The log's time is when an interrupted job ended.
        touch -r "$old/log" "$old/cleaned" && echo "This log was deleted $3 days after its job." >"$old/log" &&
            touch -r "$old/cleaned" "$old/log"
    done
fi

set -e
user_umask=$(umask)
umask 077
started=''
job=$jobs/$1
# Status 5 says that the home is at fault, which every job needs, wherever its folder is.
mkdir -p "$jobs" || exit 5
if [ -n "$2" ]; then
    # Through the link, every computer finds the job whatever its own settings.
    case $2 in /*) root=$2 ;; *) root=$HOME/${2#??} ;; esac
    mkdir -p "$root"
    mkdir "$root/$1"
    ln -s "$root/$1" "$job" || { rmdir "$root/$1" && exit 5; }
else
    mkdir "$job"
fi
# Another computer's setting must not delete it.
[ "$3" -gt 0 ] || : >"$job/keep"
niceness=$4
shift 4
cd "$job"
# Once the job runs, deleting the secrets is its own task.
trap '[ -e job.json ] || [ -n "$started" ] || rm -rf secrets' EXIT
trap 'exit 1' TERM HUP PIPE
while [ $# -gt 0 ]; do
    case $1 in */*) [ -d "${1%/*}" ] || mkdir -p "${1%/*}" ;; esac
    printf %s "$2" >"$1"
    shift 2
done
: >log
: >events
[ ! -e prepare.sh ] || sh prepare.sh
umask "$user_umask"

if [ -n "${on_slurm-}" ]; then
    submit_job
    exit
fi
nohup setsid nice -n "$niceness" sh run.sh </dev/null >>log 2>&1 &
started=$!

# The job puts job.json in place once its process is on record.
tries=0
until [ -e job.json ]; do
    tries=$((tries + 1))
    if [ "$tries" -gt 3000 ]; then
        kill -s KILL -- "-$started" 2>/dev/null || true
        started=''
        cat log >&2
        exit 1
    fi
    sleep 0.01
done
