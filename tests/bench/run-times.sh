#!/usr/bin/env bash
# The part of tests/bench/runs that runs on the lab's desktop.
# shellcheck source=tests/catalog/common.sh disable=SC2016
. "$(dirname "$0")/../catalog/common.sh"

use_host east
cli host add ben sudoer@east --sudo >/dev/null 2>&1
cli host add cleo proxied@east >/dev/null 2>&1
image=debian:12-slim

# first_line COMMAND...: prints the milliseconds until it has printed "first".
first_line() {
    local start=${EPOCHREALTIME/./} line
    "$@" 2>/dev/null </dev/null | while read -r line; do
        [ "$line" != first ] || echo $(((${EPOCHREALTIME/./} - start) / 1000))
    done
}

median() {
    sort -g | awk '{ rows[NR] = $0 } END { print rows[int((NR + 1) / 2)] }'
}

submit() {
    cli submit "$image" --detach "$@" 2>/dev/null
}

# The first one makes the home.
cli submit "$image" --host east -- true 2>/dev/null
for _ in $(seq 15); do
    echo "$(first_line cli submit "$image" --host east -- echo first)" \
        "$(first_line ssh -F ssh_config east docker run --rm --device /dev/kfd --device /dev/dri/renderD128 "$image" echo first)"
done | awk '{ print $1 / $2, $0 }' | median | awk '{ printf "to the first line: %d ms, peer %d ms, ratio %.2f\n", $2, $3, $1 }'

for host in ben cleo; do cli submit "$image" --host "$host" -- true 2>/dev/null; done
ids=()
for host in east ben cleo east ben cleo east ben cleo east; do
    ids+=("$(submit --host "$host" --gpus all -- sh -c 'date +%s%3N; sleep 3; date +%s%3N')")
done
for id in "${ids[@]}"; do cli job logs "$id" --follow; done | sort -g | sed '1d; $d' | paste - - |
    awk '{ gap = $2 - $1; sum += gap; most = gap > most ? gap : most }
        END { printf "from the end of one command to the start of the next: %d ms on average, at most %d ms\n", sum / NR, most }'

# All that the users' processes and their ended children have used, in hundredths of a second.
ticks() {
    host=east on_host 'for pid in $(pgrep -u dev,sudoer,proxied -f "^(sh run.sh|flock )"); do cat /proc/$pid/stat; done 2>/dev/null' |
        awk '{ sum += $14 + $15 + $16 + $17 } END { print sum }'
}

# cost_of_waiting WHAT
cost_of_waiting() {
    sleep 10
    local before
    before=$(ticks)
    sleep 60
    echo "$(cli job list --json | grep -c '"state": *"queued"') runs that wait for $1: $((($(ticks) - before) * 100 / 60)) hundredths of a percent of a processor"
}

holder=$(submit --host east --gpus all -- sleep 900)
for host in east ben cleo; do
    for count in 1 2 4; do
        submit --host "$host" --gpus "free:$count" --each "N=$(seq -s , "$([ "$count" = 1 ] && echo 23 || echo 22)")" -- true >/dev/null
    done
done
cost_of_waiting "another run"
host=east on_host 'cd /sys/class/kfd/kfd/proc && mkdir 1 && for id in 1001 1002 1003 1004; do echo 1 >1/vram_$id; done'
cli job cancel "$holder" >/dev/null
cost_of_waiting "a program outside the queue"
