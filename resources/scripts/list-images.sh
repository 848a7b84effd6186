# shellcheck shell=sh
# Lists the images, and the ids of those that carry the label $1. The engine's command follows.
label=$1
shift
echo '@@ images'
"$@" images --no-trunc --format '{{.ID}}|{{.Repository}}:{{.Tag}}|{{.Size}}|{{.CreatedAt}}' || exit
echo '@@ ours'
"$@" images --no-trunc --quiet --filter "label=$label"
