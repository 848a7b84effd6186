# shellcheck shell=sh
# Runs in a new image, followed by a job's calls of these functions. One container serves them all, since starting
# one takes longer than most checks. Results go to standard output, and all else to the log.

# check NUMBER TITLE COMMAND
check() {
    printf '==> [check %s] %s\n' "$1" "$2" >&2
    if /opt/rockyard/bin/rockyard-sh --lines "$3" </dev/null >&2; then result=passed; else result=failed; fi
    printf '\n==> [check %s %s]\n' "$1" "$result" >&2
    echo "check$1 $result"
}

# record KEY COMMAND: keeps the first line that the command prints.
record() {
    printf '%s %s\n' "$1" "$(sh -ec -- "$2" </dev/null 2>/dev/null | head -n 1 | cut -c1-500)"
}

record_lock() {
    printf 'lock %s\n' "$(cat /opt/rockyard/lock.json)"
}
