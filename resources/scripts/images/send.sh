# shellcheck shell=sh
# Prints the image $2 as an archive, through the compressor $1 if that is set. The engine's command follows.
# Standard error tells how many bytes have gone into the compressor.
compressor=$1 image=$2
shift 2
[ -n "$compressor" ] || exec "$@" save "$image"
counter='dd bs=1M status=progress'
$counter </dev/null >/dev/null 2>&1 || counter='cat'
{ "$@" save "$image" || echo '@@ failed' >&2; } | LC_ALL=C $counter | $compressor
