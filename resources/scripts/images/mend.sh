# shellcheck shell=sh
# requires: inventory/registry-login
# Makes a hollow image whole. No pull fetches a layer that is unpacked already, but BuildKit must have it in order to
# export an image that starts from this one.
# Arguments: the image by its digest; the login, if any; the engine's command and the build's, quoted; the build's tag.
folder=$(mktemp -d -p /dev/shm 2>/dev/null || mktemp -d) || exit
trap 'rm -rf "$folder"' EXIT
trap 'exit 1' TERM HUP PIPE
if [ -n "$2" ]; then
    (umask 077 && printf %s "$2" >"$folder/config.json") || exit
    use_login "$folder" "$3"
fi
echo "FROM $1" | eval "$4" >&2 && eval "$3"' rmi "$5"'
