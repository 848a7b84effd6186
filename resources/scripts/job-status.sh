# shellcheck shell=sh disable=SC2154
# Describes the job $1, or with no argument every job. Follows jobs.sh.
cd "$jobs" 2>/dev/null || exit 0
[ $# -gt 0 ] || set -- *

for id in "$@"; do
    [ -f "$id/job.json" ] || continue
    echo "@@ status $id"
    # Asked before the outcome is read, so that a job which ends meanwhile can't look interrupted.
    # One that was killed could not delete its secrets.
    if job_is_running "$id"; then echo running; elif [ -d "$id/secrets" ]; then rm -rf "$id/secrets"; fi
    cat "$id/outcome" "$id/results" 2>/dev/null
    [ ! -e "$id/cancelled" ] || echo cancelRequested
    stat -c 'logBytes %s
logChangedAt %Y' "$id/log"
    echo "@@ warnings $id"
    cat "$id/warnings" 2>/dev/null
    echo "@@ job $id"
    cat "$id/job.json"
    echo
done
