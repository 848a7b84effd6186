# shellcheck shell=sh disable=SC2034
# requires: slurm/podman slurm/apptainer slurm/docker
# Runs a container on a compute node, with the GPUs that Slurm has granted.
# Arguments: the runtime, if one is chosen; the image; the name of its home, unless that is mounted; the workspace; then
# as quoted lists the folders to make in that home, the mounts, Docker's flags and Podman's; then the command.
runtime=$1 image=$2 own_home=${3:+$HOME/.local/state/rockyard/homes/$3} workdir=${4:-$HOME}
folders=$5 mounts=$6 docker_flags=$7 podman_flags=$8
shift 8
[ -z "$own_home" ] || (mkdir -p "$own_home" && cd "$own_home" && eval "mkdir -p . $folders") || exit
id=$(archive_id "$image")

# Sets `runtime` to the first of these that the node has.
choose_runtime() {
    for choice; do
        runtime=${choice%-with-ids}
        case $choice in
        podman-with-ids) ready_podman && podman_has_ids ;;
        podman) ready_podman ;;
        docker) docker_is_usable ;;
        *) find_in_profile "$choice" ;;
        esac && return
    done
    return 1
}

wanted=${runtime:-Podman, Apptainer, Singularity or Docker}
# shellcheck disable=SC2086
if ! choose_runtime ${runtime:-podman-with-ids apptainer singularity podman docker}; then
    echo "The node $(uname -n) has no $wanted that you can use. If it is a module, load it in your profile." >&2
    exit 1
fi
case $runtime in
podman) run_podman "$@" ;;
docker) run_docker "$@" ;;
*) run_apptainer "$@" ;;
esac
