# shellcheck shell=sh disable=SC2154
# requires: jobs/folder
# Describes the jobs whose ids are given, or with none every job. One with = before its id is only named if it still waits.
# +N stands for every job, of which those after the first N are only named.
cd "$jobs" 2>/dev/null || exit 0
left=-1
case ${1-} in +*) left=${1#+} && shift ;; esac
[ $# -gt 0 ] || set -- *

for id in "$@"; do
    if [ "$id" != "${id#=}" ] && id=${id#=} && job_still_waits "$id"; then
        echo "@@ waits $id"
        continue
    fi
    [ -f "$id/job.json" ] || continue
    if [ "$left" = 0 ]; then
        echo "@@ unread $id"
        continue
    fi
    left=$((left - 1))
    echo "@@ status $id"
    # Asked before the outcome is read, so that a job which ends meanwhile can't look interrupted.
    # One that was killed could not delete its secrets.
    if job_is_running "$id"; then
        echo running
    elif [ -d "$id/secrets" ] || [ -d "$id/overflow" ]; then
        rm -rf "$id/secrets" "$id/overflow"
    fi
    [ ! -s "$id/log" ] || printf 'lastLine %s\n' "$(tail -c 2000 "$id/log" | tr '\r' '\n' | grep -a . | tail -n 1)"
    cat "$id/outcome" "$id/base" "$id/results" "$id/waiting" "$id/slurm" "$id/slurm-id" 2>/dev/null
    [ ! -e "$id/process" ] || echo started
    [ ! -e "$id/cancelled" ] || echo cancelRequested
    stat -c 'logBytes %s
logChangedAt %Y' "$id/log"
    echo "now $(date +%s)"
    echo "@@ events $id"
    cat "$id/events" 2>/dev/null
    echo "@@ warnings $id"
    cat "$id/warnings" 2>/dev/null
    echo "@@ job $id"
    cat "$id/job.json"
    echo
done
