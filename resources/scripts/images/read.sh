# shellcheck shell=sh
# requires: images/steadily
# Prints a line with the lock of the image $1, which stays empty unless $2 is set, and then its history.
# The engine's command follows.
image=$1 wanted=$2
shift 2
# The container is never started: it is only the engines' way to a file in an image.
if [ -n "$wanted" ] && container=$("$@" create --label org.rockyard.reading --entrypoint true "$image"); then
    "$@" cp "$container:/opt/rockyard/lock.json" - | tar -x -O -f - | head -c 1000000 | tr -d '\n'
    "$@" rm --volumes "$container" >/dev/null
fi 2>/dev/null
echo
steadily "$@" history --no-trunc --format '@layer {{.Size}}|{{.CreatedBy}}' "$image"
