# shellcheck shell=sh disable=SC2086
# requires: images/steadily
# Removes the images that follow the engine's quoted command. One that came by its digest, as in a copy through a
# registry, has that as a second name, which would keep it after its last tag has gone.
engine() { eval "$command"' "$@"'; }
command=$1
shift
set -f
for image; do
    id=$(steadily engine image inspect --format '{{.Id}}' "$image" 2>/dev/null)
    # Podman also fails where it only could not prune a layer below the image.
    steadily engine rmi "$image" || { [ -n "$id" ] && ! engine image inspect "$image" >/dev/null 2>&1; } || exit
    tags=$(steadily engine image inspect --format '{{range .RepoTags}}{{println .}}{{end}}' "$id" 2>/dev/null) || continue
    ! printf '%s\n' $tags | grep -q -v -e @ -e '^$' || continue
    digests=$(steadily engine image inspect --format '{{range .RepoDigests}}{{println .}}{{end}}' "$id")
    [ -z "$digests" ] || steadily engine rmi $digests || exit
done
