# shellcheck shell=sh disable=SC2154
# requires: slurm/path slurm/archives slurm/granted
# Apptainer and Singularity take the same options, and each has its own name at the start of its variables.

convert_once() (
    exec 9>>"$archive_folder/$id.json"
    flock 9 2>/dev/null
    [ ! -e "$archive_folder/$id.sif" ] || exit 0
    echo "Converting the image for $runtime, which is done once..." >&2
    draft=$archive_folder/draft.$SLURM_JOB_ID
    export "${prefix}_DISABLE_CACHE=1"
    "$runtime" --quiet build --force "$draft" "docker-archive:$archive_folder/$id.tar" </dev/null >&2 &&
        mv "$draft" "$archive_folder/$id.sif"
)

# Without --rocm, which would put the node's ROCm over the image's. The devices are there anyway.
run_apptainer() {
    prefix=$(echo "$runtime" | tr '[:lower:]' '[:upper:]')
    source=docker://$image
    if [ -n "$id" ]; then
        convert_once || exit
        source=$archive_folder/$id.sif
    fi
    set -- "$source" "$@"
    eval "for flag in $podman_flags; do case \$flag in --env=*) export \"${prefix}ENV_\${flag#--env=}\" ;; esac; done"
    if [ -e /dev/kfd ]; then
        export "${prefix}ENV_ROCR_VISIBLE_DEVICES=${visible:--1}"
    elif [ -n "$granted" ]; then
        export "${prefix}ENV_CUDA_VISIBLE_DEVICES=$visible"
        set -- --nv "$@"
    fi
    [ -z "$own_home" ] || set -- --home "$own_home:$HOME" "$@"
    eval "for variable in ${ROCKYARD_VARIABLES-}; do export \"${prefix}ENV_\$variable\"; done; set -- $mounts \"\$@\""
    exec "$runtime" --quiet exec --cleanenv --no-eval --no-mount cwd --pwd "$workdir" "$@"
}
