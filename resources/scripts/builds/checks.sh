# shellcheck shell=sh disable=SC2016,SC2154
# requires: launch/seed-cache
# Runs in a new image, followed by a job's calls of these functions. One container serves them all, since starting
# one takes longer than most checks. Results go to standard output, and all else to the log.

# People work in an image as themselves, so checks run as nobody. Some rootless engines have no id but root's, or open the
# GPUs to that alone.
as_user='setpriv --reuid=65534 --regid=65534 --keep-groups'
home=$(mktemp -d) && chmod 777 "$home"
$as_user sh -c '[ ! -e /dev/kfd ] || [ -w /dev/kfd ]' 2>/dev/null && as_user="$as_user env HOME=$home USER=nobody" || as_user=''

# correct_variables MASKS CACHES: as a launch does, with the image's variables whose names match.
correct_variables() {
    for name in $(env | cut -d= -f1 | grep -x -E "$1"); do unset "$name"; done
    for name in $(env | sed -n 's|=/.*||p' | grep -x -E "$2"); do
        eval "folder=\$$name"
        mkdir "$home/$name" && seed_cache "$folder" "$home/$name" && chmod -R a+rwX "$home/$name"
        export "$name=$home/$name"
    done
}

# check NUMBER TITLE COMMAND
check() {
    printf '==> [check %s] %s\n' "$1" "$2" >&2
    if $as_user /opt/rockyard/bin/rockyard-sh --lines "$3" </dev/null >&2; then result=passed; else result=failed; fi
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
