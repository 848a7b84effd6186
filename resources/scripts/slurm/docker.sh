# shellcheck shell=sh disable=SC2154
# requires: slurm/path slurm/archives slurm/granted
# Docker's containers are children of its daemon, out of Slurm's sight. So each gets only what the job was granted, and
# ends itself when the job has gone.

# In a rootless Docker, the user's id would mean another.
docker_is_usable() {
    find_in_profile docker && security=$(timeout 20 docker info --format '{{.SecurityOptions}}' 2>/dev/null) &&
        [ "${security#*rootless}" = "$security" ]
}

# A job that is confined to its devices sees them numbered from 0, so only their UUIDs mean the same to the daemon.
granted_nvidia_ids() {
    for gpu in $(echo "$visible" | tr , ' '); do
        case $gpu in GPU-* | MIG-*) echo "$gpu" ;; *) nvidia-smi --id="$gpu" --query-gpu=uuid --format=csv,noheader ;; esac
    done | paste -s -d ,
}

# Each image store gives an archive another id, so a name finds it again.
load_into_docker() {
    image=rockyard/archive:$id
    docker image inspect "$image" >/dev/null 2>&1 && return
    echo "Loading the image on $(uname -n)..." >&2
    loaded=$(docker load --quiet <"$archive_folder/$id.tar") && docker tag "${loaded##* }" "$image"
}

# Only this job's processes hold the pipe open, so it reads as ended however they end, a SIGKILL too.
hold_lifeline() {
    lifeline=$(mktemp -u -p /var/tmp rockyard-lifeline.XXXXXXXX) && mkfifo -m 600 "$lifeline" || return
    exec 8<>"$lifeline"
    trap 'rm -f "$lifeline"' EXIT
    find /var/tmp -maxdepth 1 -type p -name 'rockyard-lifeline.*' -user "$(id -u)" -mtime +1 -delete 2>/dev/null
    return 0
}

run_docker() {
    [ -z "$id" ] || load_into_docker || exit
    hold_lifeline || exit
    # shellcheck disable=SC2016
    set -- --init --mount "type=bind,src=$lifeline,dst=/.rockyard-lifeline" --entrypoint /bin/sh "$image" -c \
        '( (exec 9<>"$0" <"$0" 9>&-; read -r _; kill -KILL -1) >/dev/null 2>&1 & ); exec "$@"' /.rockyard-lifeline "$@"
    if [ -n "$granted" ] && [ -e /dev/kfd ]; then
        for device in /dev/kfd $(granted_render_nodes); do set -- --device "$device" "$@"; done
    elif [ -n "$granted" ]; then
        set -- --gpus "\"device=$(granted_nvidia_ids)\"" "$@"
    fi
    for group in $(id -G); do set -- --group-add "$group" "$@"; done
    ! grep -q "^$(id -un):" /etc/passwd || set -- --volume /etc/passwd:/etc/passwd:ro "$@"
    set -- --cpuset-cpus "$(sed -n 's/^Cpus_allowed_list:[[:space:]]*//p' /proc/self/status)" "$@"
    megabytes=${SLURM_MEM_PER_NODE:-$((${SLURM_MEM_PER_CPU:-0} * ${SLURM_CPUS_ON_NODE:-0}))}
    [ "$megabytes" -eq 0 ] || set -- --memory "${megabytes}m" "$@"
    [ ! -t 0 ] || set -- --tty --env TERM --detach-keys=ctrl-@,ctrl-^,ctrl-@,ctrl-^ "$@"
    run_engine docker "$docker_flags" "$@"
}
