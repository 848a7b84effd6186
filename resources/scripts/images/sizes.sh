# shellcheck shell=sh
# An image's size is that of its unpacked layers. Docker's containerd store gives the packed size in `inspect`, and the
# sum of both in `images`, so there only the history tells it.

# unpacked_bytes ID ENGINE...
unpacked_bytes() (
    id=$1
    shift
    "$@" history --human=false --format '{{.Size}}' "$id" 2>/dev/null | awk '{ sum += $1 } END { printf "%.0f\n", sum }'
)

# list_sizes LISTING ENGINE...: the id and the size of each image in the listing, whose lines start with "ID|".
list_sizes() (
    listing=$1 count=0
    shift
    for id in $(printf '%s\n' "$listing" | cut -d'|' -f1 | sort -u); do
        echo "${id#sha256:} $(unpacked_bytes "$id" "$@")" &
        [ $(((count += 1) % 8)) -gt 0 ] || wait
    done
    wait
)
