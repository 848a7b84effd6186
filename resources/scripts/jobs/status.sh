# shellcheck shell=sh disable=SC2154,SC2086
# requires: jobs/folder
# Describes the jobs whose ids are given, or with none every job. One with = before its id is only named if it still waits.
# +N stands for every job, of which those after the first N are only named. A few processes serve all the jobs, so a
# job's status comes in several parts.
cd "$jobs" 2>/dev/null || exit 0
left=-1
case ${1-} in +*) left=${1#+} && shift ;; esac
[ $# -gt 0 ] || set -- *

ids='' logs=''
for id in "$@"; do
    if [ "$id" != "${id#=}" ] && id=${id#=} && job_still_waits "$id"; then
        echo "@@ waits $id"
        continue
    fi
    case $id in -* | *[!A-Za-z0-9_-]*) continue ;; esac
    [ -f "$id/job.json" ] || continue
    if [ "$left" = 0 ]; then
        echo "@@ unread $id"
        continue
    fi
    left=$((left - 1)) ids="$ids $id" logs="$logs $id/log"
    echo "@@ status $id"
    # Asked before the outcome is read, so that a job which ends meanwhile can't look interrupted.
    # One that was killed could not delete its secrets.
    if job_is_running "$id"; then
        echo running
    elif [ -d "$id/secrets" ] || [ -d "$id/overflow" ]; then
        rm -rf "$id/secrets" "$id/overflow"
    fi
    [ ! -e "$id/process" ] || echo started
    [ ! -e "$id/cancelled" ] || echo cancelRequested
done
[ -n "$ids" ] || exit 0

LC_ALL=C awk -v now="$(date +%s)" '
    function part(name, files,    count, each, at, line) {
        print "@@ " name " " id
        count = split(files, each, " ")
        for (at = 1; at <= count; at++) {
            while ((getline line <(id "/" each[at])) > 0) print line
            close(id "/" each[at])
        }
    }
    BEGIN {
        for (number = 1; number < ARGC; number++) {
            id = ARGV[number]
            part("status", "outcome base results waiting slurm slurm-id")
            print "now " now
            part("events", "events")
            part("warnings", "warnings")
            part("job", "job.json")
        }
    }' $ids || exit
# After the outcome, with which the log is whole.
stat -c '%s %Y %n' $logs 2>/dev/null | awk '{ print "@@ status " substr($3, 1, length($3) - 4) "\nlogBytes " $1 "\nlogChangedAt " $2 }'
tail -v -c 2000 $logs 2>/dev/null | tr '\r\0' '\n ' | LC_ALL=C awk '
    function flush() { if (last != "") print "@@ status " id "\nlastLine " last; last = "" }
    /^==> [A-Za-z0-9_-]+\/log <==$/ { flush(); id = substr($2, 1, length($2) - 4); next }
    $0 != "" { last = $0 }
    END { flush() }'
