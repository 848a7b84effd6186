# shellcheck shell=sh
# requires: images/steadily images/spools
# Tells what this host has of an image with the layers $2: the id and the layers of each image that has any of them, and
# the whole files in what earlier copies with the key $1 have left. The engine's command follows.
key=$1 layers=$2
shift 2
echo '@@ images'
ids=$({ steadily "$@" images --quiet --no-trunc && steadily "$@" images --quiet --no-trunc --filter dangling=true; } | sort -u)
# shellcheck disable=SC2086
[ -z "$ids" ] || steadily "$@" image inspect --format '{{.Id}} {{range .RootFS.Layers}}{{.}} {{end}}' $ids 2>/dev/null | grep -F "$layers"
find_spools -mtime +6 -exec rm -rf {} +
find_spools -type f -name "$key.*" | sort | while IFS= read -r spool; do
    echo "@@ spool $spool"
    # A line has where a file ends, and its name.
    LC_ALL=C tar -t -v -R --numeric-owner -f "$spool" 2>/dev/null | awk -v size="$(stat -c %s "$spool")" '
        $3 ~ /^-/ && (end = ($2 + 1 + int(($5 + 511) / 512)) * 512) <= size { printf "%.0f %s\n", end, $NF }'
done
