# shellcheck shell=sh
# Prints the image $2 as an archive, without the files that $3 lists, through the compressor $1 if that is set. The engine's
# command follows. Standard error tells how many bytes have gone into the compressor.
compressor=$1 image=$2 omitted=$3
shift 3
[ -n "$compressor$omitted" ] || exec "$@" save "$image"
counter='dd bs=1M status=progress'
$counter </dev/null >/dev/null 2>&1 || counter='cat'
# tar also fails for a name that the archive lacks, and the receiver's engine finds any other fault.
filter=${omitted:+tar --delete --read-full-records -f - $omitted}
{ "$@" save "$image" || echo '@@ failed' >&2; } | ${filter:-cat} | LC_ALL=C $counter | ${compressor:-cat}
