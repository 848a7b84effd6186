# shellcheck shell=sh disable=SC2154
# Describes the image $1, and lists those that this user's jobs built. The engine's command follows. Follows jobs.sh.
image=$1
shift
echo '@@ built'
grep -h -s '^imageId ' "$jobs"/*/outcome
echo '@@ image'
"$@" image inspect "$image"
