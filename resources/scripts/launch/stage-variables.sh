# shellcheck shell=sh
# Keeps $1 in a file that only this user can read, and prints its path. It goes by itself if nothing takes it.
file=$(mktemp -p /dev/shm rockyard.XXXXXXXX 2>/dev/null || mktemp) && printf %s "$1" >"$file" || exit
# shellcheck disable=SC2016
setsid sh -c 'left=120; while [ -e "$0" ] && [ $((left -= 1)) -gt 0 ]; do sleep 1; done; rm -f "$0"' "$file" </dev/null >/dev/null 2>&1 &
echo "$file"
