# shellcheck shell=sh disable=SC2154
# requires: jobs/folder
# Prints the log of job $1 from byte $2 on. With a third argument it follows the log until the job ends, or the input
# closes or falls silent; the last bytes may then be missing, so the caller asks once more.
job=$jobs/$1
if [ $# -lt 3 ] || ! job_is_running "$job"; then
    exec tail -c "+$(($2 + 1))" "$job/log"
fi

# Where tail gets no word of changes, as on NFS, it would look only once a second.
interval=-s0.05
tail $interval /dev/null 2>/dev/null || interval=-s1
silence=0
trap 'silence=0' USR1
exec 3<&0
tail -c "+$(($2 + 1))" $interval -f "$job/log" &
follower=$!
while read -r _ <&3; do kill -s USR1 $$; done >/dev/null 2>&1 &
watcher=$!
trap 'kill "$follower" "$watcher" 2>/dev/null' EXIT
trap exit TERM HUP
# A laptop that was closed never says goodbye.
while job_is_running "$job" && { kill -0 "$watcher" && kill -0 "$follower"; } 2>/dev/null && [ $((silence += 1)) -lt 150 ]; do
    sleep 0.2
done
