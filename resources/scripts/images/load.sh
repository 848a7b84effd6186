# shellcheck shell=sh disable=SC2086
# requires: images/spools images/borrow
# Loads an archive from standard input, together with the files of it that this host has already.
# Arguments: the decompressor, if any; the key of this copy, and the archive's bytes; lines with the bytes to take of an
# earlier spool, and its path; the names that get an empty file; three for print_borrowed; the engine's command.
unpacker=${1:-cat} key=$2 bytes=$3 earlier=$4 placeholders=$5 lender=$6 borrowed=$7 largest=$8
shift 8

# Without the two blocks that would end the archive.
print_placeholders() (
    [ -n "$placeholders" ] || exit 0
    folder=$(mktemp -d) && cd "$folder" || exit
    for name in $placeholders; do mkdir -p "$(dirname "$name")" && : >"$name"; done
    tar -c -b 1 -f - $placeholders | head -c -1024
    rm -rf "$folder"
)

print_earlier() {
    [ -z "$earlier" ] || printf '%s\n' "$earlier" | while read -r count path; do head -c "$count" "$path" || exit; done
}

# Each try has a file of its own, since the last one may not know yet that its link is dead.
print_archive() {
    print_placeholders && print_earlier || return
    folder=$(spools_with_room "$bytes") && spool=$(mktemp "$folder/$key.XXXXXX")
    if [ -z "$lender" ]; then
        $unpacker | tee ${spool:+"$spool"} 2>/dev/null
    elif [ -n "$spool" ]; then
        # Meanwhile the stream goes on, or the sender would give up on this host.
        exec 3<&0
        $unpacker <&3 >"$spool" &
        print_borrowed "$spool.work" "$lender" "$borrowed" "$largest" "$@"
        wait $! && cat "$spool"
    fi
}

spool=
print_archive "$@" | "$@" load --quiet || exit
find_spools -name "$key.*" -exec rm -rf {} +
exit 0
