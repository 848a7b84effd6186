# shellcheck shell=sh disable=SC2154
# Describes the image $1, and lists those that this user's jobs built. The engine's command follows. Follows jobs.sh.
image=$1
shift
echo '@@ built'
cat "$own_images" 2>/dev/null
echo '@@ image'
"$@" image inspect "$image"
