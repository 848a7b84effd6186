# shellcheck shell=sh
# Runs a command in a container, and hangs it up when we are told to stop: the engines would leave it running, out of
# reach. A lost connection is no such request, so work goes on through one.
# Arguments: the engine's command, quoted; the container, the user, a mark in the command's environment, then the whole call.
engine=$1 container=$2 user=$3 mark=$4
shift 4
[ -n "${ROCKYARD_KEPT-}" ] || export TERM=xterm-256color

# The command is the marked process whose parent is outside the container.
# shellcheck disable=SC2016,SC2317
hang_up() {
    eval "set -- $engine"
    setsid "$@" exec ${user:+--user "$user"} "$container" /bin/sh -c '
        for process in /proc/[0-9]*; do
            grep -q -s "$1" "$process/environ" && grep -q "^PPid:.0$" "$process/status" && kill -HUP "${process#/proc/}"
        done' sh "$mark" </dev/null >/dev/null 2>&1
}

# In the background, since a trap waits for a foreground command, and some clients outlive a TERM.
exec 3<&0
"$@" <&3 &
client=$!
trap 'hang_up; kill "$client"' TERM
if [ -n "${ROCKYARD_KEPT-}" ]; then
    # Inside tmux no lost connection is felt, so a hang-up is meant.
    trap 'hang_up; kill "$client"' HUP
else
    trap 'kill -HUP "$client"' HUP
fi
while
    wait "$client"
    status=$?
    kill -0 "$client" 2>/dev/null
do :; done
exit "$status"
