#!/usr/bin/env bash
# The part of tests/bench/syncs that runs on the lab's desktop. The user toor has no greeting, which rsync would trip over.
# shellcheck source=tests/catalog/common.sh
. "$(dirname "$0")/../catalog/common.sh"

cli host add far toor@bare >/dev/null 2>&1

# A repository of text files, of 0.2 to 8 KB, 50 to a folder.
make_folder() {
    python3 -c 'import os, random, sys
random.seed(1)
for number in range(int(sys.argv[1])):
    folder = f"code{sys.argv[1]}/part{number // 1000}/unit{number // 50}"
    os.makedirs(folder, exist_ok=True)
    open(f"{folder}/file{number}.py", "w").write(random.randbytes(random.randint(100, 4000)).hex())' "$1"
    git -C "code$1" init -q && git -C "code$1" add . && sleep 2
}

# measure COMMAND...: prints its milliseconds and its peak megabytes.
measure() {
    python3 -c 'import os, subprocess, sys, time
start = time.time()
_, status, used = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
print(round((time.time() - start) * 1000), used.ru_maxrss // 1024)
sys.exit(status != 0)' "$@"
}

ours() { measure /opt/build/bin/rockyard-cli files sync "$code" --host far --to "ours-$1"; }
peer() { measure rsync -a --exclude=.git -e 'ssh -F ssh_config' "$code/" "toor@bare:peer-$1"; }

# Each line of input has our milliseconds and megabytes, then the peer's. Prints the median by ratio.
report() {
    awk '{ print $1 / $3, $0 }' | sort -g | awk -v what="$code: $1" '{ rows[NR] = $0 } END { split(rows[int((NR + 1) / 2)], m)
        printf "%-36s %7d ms, %4d MB, peer %7d ms, ratio %.2f\n", what, m[2], m[3], m[4], m[1] }'
}

# From the write until the sync reports that the host has it.
edits_under_watch() {
    local number start line took
    coproc watcher { exec /opt/build/bin/rockyard-cli files sync "$code" --host far --to "ours-$code-1" --watch; }
    read -r line <&"${watcher[0]}" && sleep 4
    for number in 1 2 3 4 5 6 7 8 9; do
        start=${EPOCHREALTIME/./}
        echo "$number" >>"$code/part0/unit0/file$number.py"
        until read -r line <&"${watcher[0]}" && [[ $line = Sent:* ]]; do :; done
        took=$(((${EPOCHREALTIME/./} - start) / 1000))
        # shellcheck disable=SC2154
        echo "$took $(awk '/^VmHWM/ { print int($2 / 1024) }' "/proc/$watcher_PID/status") $(peer "$code-1")"
    done
    kill "$watcher_PID"
}

[ $# -gt 0 ] || set -- 20000 200000
for count; do
    code=code$count
    make_folder "$count"
    for round in 1 2 3; do echo "$(ours "$code-$round") $(peer "$code-$round")"; done | report "first sync"
    for round in 1 2 3 4 5; do echo "$(ours "$code-1") $(peer "$code-1")"; done | report "nothing changed"
    edits_under_watch | report "one edit under watch"
done
