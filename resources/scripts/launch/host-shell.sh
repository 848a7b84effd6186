# shellcheck shell=sh
# The user's login shell, or the command that follows $1, which is a mark for its environment.
export "${1?}"
shift
cd || true
[ $# -eq 0 ] || exec "$@"
[ ! -t 0 ] || [ -n "${ROCKYARD_KEPT-}" ] || export TERM=xterm-256color
unset ROCKYARD_KEPT
COLORTERM=truecolor exec "${SHELL:-sh}" -l
