# shellcheck shell=sh
# Runs inside a container: its setup, then the command in the last arguments, or else its own.
# Arguments: the setup, the command and the entrypoint, as shell text; the rest.
setup=$1 command=$2 entrypoint=$3
shift 3
/bin/sh -c "$setup" </dev/null || exit
[ $# -gt 0 ] || exec /bin/sh -c "$command"
eval "exec $entrypoint \"\$@\""
