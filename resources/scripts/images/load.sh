# shellcheck shell=sh disable=SC2086
# Loads an archive from standard input, through the decompressor $1 if that is set, and with an empty file for each name in
# $2. The engine's command follows.
unpacker=$1 placeholders=$2
shift 2
[ -n "$unpacker$placeholders" ] || exec "$@" load --quiet

# Without the two blocks that would end the archive.
print_placeholders() (
    [ -n "$placeholders" ] || exit 0
    folder=$(mktemp -d) && cd "$folder" || exit
    for name in $placeholders; do mkdir -p "$(dirname "$name")" && : >"$name"; done
    tar -c -b 1 -f - $placeholders | head -c -1024
    rm -rf "$folder"
)

{ print_placeholders && ${unpacker:-cat}; } | "$@" load --quiet
