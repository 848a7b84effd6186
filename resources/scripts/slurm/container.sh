# shellcheck shell=sh disable=SC2154
# requires: slurm/node slurm/nvidia launch/variables
# Runs a container on a compute node, with the GPUs that Slurm has granted.
# Arguments: podman, apptainer or nothing; the image; the name of its home, unless that is mounted; the workspace; then
# as quoted lists the folders to make in that home, the mounts and Podman's own flags; then the command.
runtime=$1 image=$2 own_home=${3:+$HOME/.local/state/rockyard/homes/$3} workdir=${4:-$HOME}
folders=$5 mounts=$6 podman_flags=$7
shift 7
[ -z "$own_home" ] || (mkdir -p "$own_home" && cd "$own_home" && eval "mkdir -p . $folders") || exit
id=$(shelf_id "$image")

# Slurm numbers the GPUs as this job's processes see them. It sets several variables, and HIP would apply two in turn.
granted=${SLURM_STEP_GPUS:-${SLURM_JOB_GPUS-}}
visible=${granted:+${ROCR_VISIBLE_DEVICES:-${CUDA_VISIBLE_DEVICES:-$granted}}}

run_podman() {
    [ -z "$id" ] || load_from_shelf "$id" || exit
    name=rockyard-slurm-$SLURM_JOB_ID-$$ hidden='' users=''
    set -- --entrypoint= "${id:-$image}" "$@"
    if [ -n "$granted" ] && [ -e /dev/kfd ]; then
        # Without a device cgroup ROCm needs every render node, so the others are hidden by name.
        for device in /dev/kfd /dev/dri/renderD*; do
            if (: <>"$device") 2>/dev/null; then set -- --device "$device" "$@"; fi
        done
        hidden=ROCR_VISIBLE_DEVICES=$visible
    elif [ -n "$granted" ]; then
        for gpu in $(cdi_names "$granted" "$visible" /etc/cdi/* /var/run/cdi/*); do
            set -- --device "nvidia.com/gpu=$gpu" "$@"
        done
    fi
    [ -z "$own_home" ] || set -- --volume "$own_home:$HOME" "$@"
    [ ! -t 0 ] || set -- --tty --env TERM --detach-keys= "$@"
    # The user's own values win over ours.
    eval "for variable in ${ROCKYARD_VARIABLES-}; do users=\"\$users \${variable%%=*} \"; done"
    for ours in "HOME=$HOME" $hidden; do
        case $users in *" ${ours%%=*} "*) ;; *) set -- --env "$ours" "$@" ;; esac
    done
    open_variables || exit
    eval "set -- $variable_flags $mounts $podman_flags \"\$@\""
    exec 3<&0
    podman --cgroup-manager=cgroupfs run --rm --interactive --name "$name" --user "$(id -u):$(id -g)" \
        --workdir "$workdir" "$@" <&3 &
    trap 'trap "" TERM HUP; podman kill "$name" >/dev/null 2>&1; exit 143' TERM HUP
    wait $!
}

convert_once() (
    exec 9>>"$shelf_folder/$id.json"
    flock 9 2>/dev/null
    [ ! -e "$shelf_folder/$id.sif" ] || exit 0
    echo "Converting the image for Apptainer, which is done once..." >&2
    draft=$shelf_folder/draft.$SLURM_JOB_ID
    APPTAINER_DISABLE_CACHE=1 apptainer --quiet build --force "$draft" "docker-archive:$shelf_folder/$id.tar" </dev/null >&2 &&
        mv "$draft" "$shelf_folder/$id.sif"
)

# Without --rocm, which would put the node's ROCm over the image's. The devices are there anyway.
run_apptainer() {
    source=docker://$image
    if [ -n "$id" ]; then
        convert_once || exit
        source=$shelf_folder/$id.sif
    fi
    set -- "$source" "$@"
    if [ -e /dev/kfd ]; then
        export APPTAINERENV_ROCR_VISIBLE_DEVICES="${visible:--1}"
    elif [ -n "$granted" ]; then
        export APPTAINERENV_CUDA_VISIBLE_DEVICES="$visible"
        set -- --nv "$@"
    fi
    [ -z "$own_home" ] || set -- --home "$own_home:$HOME" "$@"
    eval "for variable in ${ROCKYARD_VARIABLES-}; do export \"APPTAINERENV_\$variable\"; done; set -- $mounts \"\$@\""
    exec apptainer --quiet exec --cleanenv --no-eval --no-mount cwd --pwd "$workdir" "$@"
}

# Without a range of user ids, which accounts from a directory often lack, Podman can't unpack most images.
podman_is_the_choice() {
    [ "$runtime" != apptainer ] && ready_podman || return
    [ "$runtime" = podman ] || [ "$(podman unshare cat /proc/self/uid_map 2>/dev/null | wc -l)" -gt 1 ] ||
        ! find_in_profile apptainer
}

if podman_is_the_choice; then
    run_podman "$@"
elif [ "$runtime" != podman ] && find_in_profile apptainer; then
    run_apptainer "$@"
else
    echo "The node $(uname -n) has no ${runtime:-Podman or Apptainer}. If it is a module, load it in your profile." >&2
    exit 1
fi
