# shellcheck shell=sh disable=SC2034,SC2317
# requires: builds/context builds/proxies
# Builds a Dockerfile and runs a command in the result, whose output alone goes to standard output.
# Arguments: the Dockerfile; a name for the image and its container; the base, and the name to pull it by; then,
# each quoted for the shell, the engine's command, the build's, and the container's; then the name and
# the content of each file of the context.
name=$2 engine=$5 build=$6 container=$7
folder=$(mktemp -d) && cd "$folder" && printf %s "$1" >Dockerfile || exit

clean_up() {
    eval "$engine"' rm --force "$name"'
    eval "$engine"' rmi --no-prune "$name"'
    rm -rf "$folder"
} >/dev/null 2>&1
trap clean_up EXIT
trap 'exit 1' TERM HUP PIPE

eval "$engine"' image inspect "$3"' >/dev/null 2>&1 || eval "$engine"' pull "$4"' >&2 || exit
shift 7
while [ $# -gt 0 ]; do
    mkdir -p "${1%/*}" && printf %s "$2" >"$1" && shift 2 || exit
done
pack_context && eval "$build" <context.tar >&2 || exit
# In the background, since a trap waits for a foreground command.
eval "$container" </dev/null &
wait $!
