# shellcheck shell=sh
# Runs in a Pyxis container: the variables and the command in the arguments. Slurm names the granted GPUs in several
# variables, and HIP would apply two of them in turn.
[ ! -e /dev/kfd ] || [ -z "${ROCR_VISIBLE_DEVICES-}" ] || unset CUDA_VISIBLE_DEVICES HIP_VISIBLE_DEVICES GPU_DEVICE_ORDINAL
exec env "$@"
