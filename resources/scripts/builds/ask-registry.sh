# shellcheck shell=sh
# Asks what the image name $2 stands for in its registry, as the engine would, and changes no name on the host.
# $1 is docker or podman, and the engine's command follows.
kind=$1 name=$2
shift 2

if [ "$kind" = podman ]; then
    # Podman tells a digest only by way of a list of manifests, to which it adds the one for this processor.
    list=localhost/rockyard/asking:$$
    "$@" manifest create "$list" >/dev/null || exit
    timeout 10 "$@" manifest add "$list" "docker://$name" >/dev/null && "$@" manifest inspect "$list"
    status=$?
    "$@" manifest rm "$list" >/dev/null 2>&1
    exit $status
fi

# The daemon knows the mirrors, the proxies and the plain registries. It gives up on a client that has closed its end.
answer=$({ printf 'GET /distribution/%s/json HTTP/1.0\r\n\r\n' "$name" && while sleep 0.1; do echo || break; done; } 2>/dev/null |
    timeout 10 "$@" system dial-stdio | sed -n '/^{/{p;q;}')
case $answer in
*'"Descriptor"'*) echo "$answer" ;;
*nauthorized* | *denied* | *'no basic auth'* | *uthorization*)
    # Only the client knows the user's logins.
    echo "$answer" >&2
    timeout 10 "$@" buildx imagetools inspect --format '{"Descriptor":{{json .Manifest}}}' "$name" ||
        timeout 10 "$@" manifest inspect --verbose "$name"
    ;;
*) echo "$answer" >&2 && exit 1 ;;
esac
