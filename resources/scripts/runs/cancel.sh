# shellcheck shell=sh disable=SC2154
# requires: jobs/folder
# Interrupts runs. Arguments: the seconds to wait for their end, after which they are killed, or 0; the host whose
# failure is the reason, if any; the ids, the last to start first.
patience=$1 reason=$2
shift 2
for id; do
    if job_is_running "$jobs/$id" 0 && [ ! -e "$jobs/$id/cancelled" ]; then
        [ -z "$reason" ] || echo "stoppedFor $reason" >>"$jobs/$id/results"
        : >"$jobs/$id/cancelled"
        interrupt_job "$jobs/$id" || { rm "$jobs/$id/cancelled" && ! job_is_running "$jobs/$id" 0; } || exit
    fi
done
[ "$patience" -gt 0 ] || exit 0
deadline=$(($(date +%s) + patience))
for id; do
    while job_is_running "$jobs/$id" 1; do
        late=$(($(date +%s) - deadline))
        [ "$late" -lt 0 ] || kill_job "$jobs/$id"
        [ "$late" -lt 45 ] || exit 1
        sleep 0.1
    done
done
