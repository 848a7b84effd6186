# shellcheck shell=sh
# Runs inside a container: its setup, then its command, then what follows those, which is a shell if anything.
# Arguments: whether the container lasts; the setup and the command, as shell text; the rest.
mark=${1:+/var/tmp/.rockyard-set-up-$(uname -n)} setup=$2 command=$3
shift 3
# Ctrl-C ends the program, and leaves the shell that follows.
[ $# -eq 0 ] || trap : INT

if [ -n "$setup" ] && [ ! -e "$mark" ]; then
    if /bin/sh -c "$setup" </dev/null >&2; then
        [ -z "$mark" ] || touch "$mark"
    else
        status=$? command=''
        echo "The container's setup failed with status $status. The next launch tries it again." >&2
        [ $# -gt 0 ] || exit "$status"
    fi
fi
[ $# -gt 0 ] || exec /bin/sh -c "$command"

if [ -n "$command" ] && [ -n "$mark" ] && grep -q -s ROCKYARD_COMMAND= /proc/[0-9]*/environ; then
    echo "The container's command is already running, so this is a separate shell." >&2
elif [ -n "$command" ]; then
    ROCKYARD_COMMAND=1 /bin/sh -c "$command"
    echo "The container's command has ended with status $?." >&2
fi
exec "$@"
