# shellcheck shell=sh
# requires: recipes/open-files
# Runs a step's command under BuildKit, which drops what a step prints beyond 100 KB a second or 1 MB. Output that
# would pass those limits goes to a file in a cache mount, from where builds/overflow.sh reads it into the log.
read -r rockyard_name </proc/sys/kernel/random/uuid
rockyard_file=/dev/rockyard-logs/$rockyard_name

# BuildKit always keeps a step's last 256 KB, so with a share below that no setting of the daemon loses a line.
relay() {
    export PATH=/usr/bin:/bin LC_ALL=C
    exec 3>&1
    read -r start _ </proc/uptime
    sent=0
    while :; do
        read -r now _ </proc/uptime
        allowed=$((((${now%.*}${now#*.} - ${start%.*}${start#*.}) / 100 + 1) * 102400))
        if [ $((sent + 40000)) -gt "$allowed" ] || [ "$sent" -gt 200000 ]; then break; fi
        # Unlike head, dd passes on each piece at once, and says how much that was.
        # shellcheck disable=SC2046
        set -- $(dd bs=2048 count=16 2>&1 >&3)
        [ "$1" != 0+0 ] || return
        sent=$((sent + ${7:-32768}))
    done
    # The line that is under way is finished first, unless it is very long.
    rest=$rockyard_file.rest size=-1
    : >"$rest"
    while [ "$size" -lt "$(wc -c <"$rest")" ] && size=$(wc -c <"$rest") && [ "$size" -lt 4096 ] &&
        [ "$(tr -d -c '\r\n' <"$rest" | wc -c)" -eq 0 ]; do
        dd bs=4096 count=1 2>/dev/null >>"$rest"
    done
    printf '%s\n' "$(tr '\r' '\n' <"$rest" | head -n 1)"
    tail -c "+$(($(tr '\r' '\n' <"$rest" | head -n 1 | wc -c) + 1))" "$rest" >"$rockyard_file"
    rm "$rest"
    echo "[Rockyard: BuildKit would clip the output here, so the rest comes through its cache: $rockyard_name]"
    cat >>"$rockyard_file" || cat >/dev/null
}

[ -d /dev/rockyard-logs ] || exec "$@"
PATH=/usr/bin:/bin mkfifo -m 666 /dev/rockyard-step || exec "$@"
relay </dev/rockyard-step &
"$@" >/dev/rockyard-step 2>&1
set -- $? $!
# A server that the step left running holds the pipe open.
(PATH=/usr/bin:/bin sleep 5 && kill "$2") >/dev/null 2>&1 &
wait "$2" 2>/dev/null
[ ! -e "$rockyard_file" ] || : >"$rockyard_file.end"
exit "$1"
