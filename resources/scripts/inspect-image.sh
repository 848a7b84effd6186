# shellcheck shell=sh disable=SC2154
# Describes the image $1, and tells whether one of this user's jobs built it. The engine's command follows.
# Follows jobs.sh.
image=$1
shift
id=$("$@" image inspect --format '{{.Id}}' "$image") || exit
if grep -q -s -x "imageId $id" "$jobs"/*/outcome; then echo '@@ builtHere'; fi
echo '@@ image'
"$@" image inspect "$id"
