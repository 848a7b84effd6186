# shellcheck shell=sh
# Runs the pull in $1, with progress. Follows pull.sh.
folder=$(mktemp -d) && cd "$folder" || exit
trap 'rm -rf "$folder"' EXIT
trap 'exit 1' TERM HUP PIPE
pull "$1" 2>&1
