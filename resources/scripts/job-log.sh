# shellcheck shell=sh disable=SC2154
# Prints the log of job $1 from byte $2 on. With a third argument it follows the log until the job ends or the input
# closes; the last bytes may then be missing, so the caller asks once more. Follows jobs.sh.
job=$jobs/$1
if [ $# -lt 3 ] || ! job_is_running "$job"; then
    exec tail -c "+$(($2 + 1))" "$job/log"
fi

exec 3<&0
tail -c "+$(($2 + 1))" -f "$job/log" &
follower=$!
read -r _ <&3 >/dev/null 2>&1 &
watcher=$!
trap 'kill "$follower" "$watcher" 2>/dev/null' EXIT
trap exit TERM HUP
while job_is_running "$job" && kill -0 "$watcher" 2>/dev/null; do
    sleep 0.2
done
