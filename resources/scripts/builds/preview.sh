# shellcheck shell=sh disable=SC2034,SC2317
# Builds a Dockerfile and runs a command in the result, whose output alone goes to standard output.
# Arguments: the Dockerfile; a name for the image and its container; the base, and the name to pull it by; then,
# each quoted for the shell, the engine's command, the build's, and the container's.
name=$2 engine=$5
folder=$(mktemp -d) && cd "$folder" && mkdir context && printf %s "$1" >Dockerfile || exit

clean_up() {
    eval "$engine"' rm --force "$name"'
    eval "$engine"' rmi --no-prune "$name"'
    rm -rf "$folder"
} >/dev/null 2>&1
trap clean_up EXIT
trap 'exit 1' TERM HUP PIPE

eval "$engine"' image inspect "$3"' >/dev/null 2>&1 || eval "$engine"' pull "$4"' >&2 || exit
eval "$6" <Dockerfile >&2 || exit
# In the background, since a trap waits for a foreground command.
eval "$7" </dev/null &
wait $!
