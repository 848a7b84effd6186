# shellcheck shell=sh
# requires: images/sizes images/steadily
# Lists the images, and the ids of those that carry the label $1. $2 is set for Docker's containerd store. The engine's
# command follows.
label=$1 in_containerd=$2
shift 2
images=$(steadily "$@" images --no-trunc --format '{{.ID}}|{{.Repository}}:{{.Tag}}|{{.Size}}|{{.CreatedAt}}') || exit
printf '%s\n' '@@ images' "$images" '@@ sizes'
[ -z "$in_containerd" ] || list_sizes "$images" "$@"
echo '@@ ours'
steadily "$@" images --no-trunc --quiet --filter "label=$label"
