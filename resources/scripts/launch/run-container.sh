# shellcheck shell=sh disable=SC2154
# requires: launch/variables
# Arguments: the engine's quoted command, the file with the container's variables if it has any, then what follows `run`.
engine=$1
take_variables "$2" && open_variables "${engine%% *}" || exit
shift 2
eval "exec $engine run $variable_flags \"\$@\""
