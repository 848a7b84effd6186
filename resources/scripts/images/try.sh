# shellcheck shell=sh
# Fails unless a container can be made of the image $1, which unpacks what is not yet. The engine's command follows.
image=$1
shift
container=$("$@" create --pull=never --label org.rockyard.reading --entrypoint true "$image") || exit
"$@" rm --volumes "$container"
exit 0
