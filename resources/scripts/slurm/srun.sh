# shellcheck shell=sh
# requires: slurm/path launch/variables
# Runs srun, and releases its allocation when told to stop or hung up.
# Arguments: the job's name, the file with the container's variables if it has any, then the whole call.
name=$1
take_variables "$2" || exit
[ -z "$2" ] || export SLURM_EXPORT_ENV=ALL
shift 2
find_in_profile srun
[ ! -t 0 ] || [ -n "${ROCKYARD_KEPT-}" ] || export TERM=xterm-256color
unset ROCKYARD_KEPT
# In the background, since a trap waits for a foreground command.
exec 3<&0
"$@" <&3 &
trap 'trap "" TERM HUP; setsid scancel --user "$(id -u)" --name "$name" >/dev/null 2>&1; kill $! 2>/dev/null; exit 130' TERM HUP INT
wait $!
