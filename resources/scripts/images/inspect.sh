# shellcheck shell=sh disable=SC2154
# requires: jobs/folder images/sizes images/steadily
# Describes the image $1, and lists those that this user's jobs built. $2 is set for Docker's containerd store. The
# engine's command follows.
image=$1 in_containerd=$2
shift 2
echo '@@ built'
cat "$own_images" 2>/dev/null
described=$(steadily "$@" image inspect "$image") || exit
printf '%s\n' '@@ image' "$described"
[ -n "$in_containerd" ] || exit 0
echo '@@ size'
unpacked_bytes "$image" "$@"
# Of a hollow image the engine tells nothing, but a container of it still gets its settings. This one never starts.
case $described in *'"Layers"'*) exit 0 ;; esac
container=$("$@" create --pull=never --label org.rockyard.reading --entrypoint true "$image") || exit 0
echo '@@ settings'
"$@" container inspect --format '{{json .Config}}' "$container"
"$@" rm --volumes "$container" >/dev/null
exit 0
