# shellcheck shell=sh
# The user's login shell, or the command in the arguments.
cd || true
[ $# -eq 0 ] || exec "$@"
[ ! -t 0 ] || [ -n "${ROCKYARD_KEPT-}" ] || export TERM=xterm-256color
unset ROCKYARD_KEPT
COLORTERM=truecolor exec "${SHELL:-sh}" -l
