# shellcheck shell=sh disable=SC2154
# requires: slurm/jobs slurm/step
# Starts a second container of run $1 on its first node, with the same GPUs, code and variables. The command follows.
id=$1
shift
cd "$jobs/$id" || exit
[ -n "${ROCKYARD_KEPT-}" ] || export TERM=xterm-256color
ROCKYARD_VARIABLES=$(cat variables secrets/variables 2>/dev/null)
export ROCKYARD_VARIABLES SLURM_EXPORT_ENV=ALL
terminal=''
[ ! -t 0 ] || terminal=--pty
eval "join_job rockyard-$id $terminal $(cat step) \"\$@\""
