# shellcheck shell=sh
# requires: images/progress inventory/registry-login
# Runs the pull or the push in $1, with progress. $2 is the login, if any, and $3 the engine's quoted command.
folder=$(mktemp -d -p /dev/shm 2>/dev/null || mktemp -d) && cd "$folder" || exit
trap 'rm -rf "$folder"' EXIT
trap 'exit 1' TERM HUP PIPE
if [ -n "$2" ]; then
    (umask 077 && printf %s "$2" >config.json) || exit
    use_login "$folder" "$3"
fi
pull "$1" 2>&1 || exit
[ ! -s digest ] || echo "digest: $(cat digest)"
