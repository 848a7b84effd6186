# shellcheck shell=sh
# Runs the command in the arguments in a Pyxis container, with the user's variables. Slurm names the granted GPUs in
# several variables, and HIP would apply two of them in turn.
[ ! -e /dev/kfd ] || [ -z "${ROCR_VISIBLE_DEVICES-}" ] || unset CUDA_VISIBLE_DEVICES HIP_VISIBLE_DEVICES GPU_DEVICE_ORDINAL
[ -z "${ROCKYARD_VARIABLES-}" ] || eval "unset ROCKYARD_VARIABLES; export $ROCKYARD_VARIABLES"
exec "$@"
