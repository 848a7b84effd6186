# shellcheck shell=sh
# requires: images/steadily
# Prints the layers of each image that starts with the layer $1, on a line. The engine's command follows.
first=$1
shift
{ steadily "$@" images --quiet --no-trunc && steadily "$@" images --quiet --no-trunc --filter dangling=true; } | sort -u |
    xargs -r "$@" image inspect --format '{{range .RootFS.Layers}}{{.}} {{end}}' 2>/dev/null | grep "^$first " | sort -u
