# shellcheck shell=sh disable=SC2034
# requires: slurm/nvidia launch/variables
# What the runtimes on a compute node share.

# Slurm numbers the GPUs as this job's processes see them. It sets several variables, and HIP would apply two in turn.
granted=${SLURM_STEP_GPUS:-${SLURM_JOB_GPUS-}}
visible=${granted:+${ROCR_VISIBLE_DEVICES:-${CUDA_VISIBLE_DEVICES:-$granted}}}
name=rockyard-slurm-${SLURM_JOB_ID-}-$$

opens() {
    (: <>"$1") 2>/dev/null
}

# ROCm counts the GPUs that the job can open, in the driver's order.
granted_render_nodes() {
    node=0 index=0
    while [ -e "/sys/class/kfd/kfd/topology/nodes/$node" ]; do
        minor=$(sed -n 's/^drm_render_minor //p' "/sys/class/kfd/kfd/topology/nodes/$node/properties" 2>/dev/null)
        if [ "${minor:-0}" -gt 0 ] && opens "/dev/dri/renderD$minor"; then
            case ,$visible, in *,$index,*) echo "/dev/dri/renderD$minor" ;; esac
            index=$((index + 1))
        fi
        node=$((node + 1))
    done
}

# An engine's --env would win over the file with the user's own variables.
user_sets() {
    eval "set -- $1 ${ROCKYARD_VARIABLES-}"
    wanted=$1
    for assignment; do
        case $assignment in "$wanted"=*) return 0 ;; esac
    done
    return 1
}

# run_engine ENGINE QUOTED_FLAGS ARGUMENT...
# shellcheck disable=SC2154
run_engine() {
    engine=$1 flags=$2
    shift 2
    [ -z "$own_home" ] || set -- --volume "$own_home:$HOME" "$@"
    user_sets HOME || set -- --env "HOME=$HOME" "$@"
    open_variables || exit
    eval "set -- $variable_flags $mounts $flags \"\$@\""
    exec 3<&0
    $engine run --rm --interactive --name "$name" --user "$(id -u):$(id -g)" --workdir "$workdir" "$@" <&3 &
    trap 'trap "" TERM HUP; $engine kill "$name" >/dev/null 2>&1; exit 143' TERM HUP
    wait $!
}
