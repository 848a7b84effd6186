# shellcheck shell=sh disable=SC2154,SC2034
# requires: slurm/jobs slurm/granted network/free-port
# What a run does on the first of its nodes. Slurm has done the waiting.

acquire() {
    indices=${SLURM_JOB_GPUS-}
    if [ -e /dev/kfd ]; then
        for device in $(granted_render_nodes); do amd_sensors="$amd_sensors ${device##*/},vram"; done
    else
        nvidia_sensors=$visible
    fi
    address=$(timeout 20 scontrol show node "$SLURMD_NODENAME" | sed -n 's/^ *NodeAddr=\([A-Za-z0-9.:_-]*\) .*/\1/p')
    # Each node evaluates these.
    rank_variables="MASTER_ADDR=${address:-$SLURMD_NODENAME} MASTER_PORT=$(free_ports 1) NNODES=$SLURM_JOB_NUM_NODES \
NODE_RANK=\$SLURM_NODEID GPUS_PER_NODE=$wanted"
}

release() { :; }

is_being_ended() { slurm_is_ending; }

# Several nodes share the log, so each line says whose it is. One alone can show its progress bars as they move.
start_container() {
    lines=--label
    [ "$SLURM_JOB_NUM_NODES" -gt 1 ] || lines=--unbuffered
    export ROCKYARD_VARIABLES SLURM_EXPORT_ENV=ALL
    # Some releases of srun don't take the processors from their job.
    eval "exec srun --quiet $lines --kill-on-bad-exit=1 --input=all ${SLURM_CPUS_PER_TASK:+--cpus-per-task=$SLURM_CPUS_PER_TASK} \
$(cat step) $container"
}

# srun reports the highest status, which is that of the nodes that it has killed.
run_command() {
    watch_container
    first=$(tail -c 1000000 log | sed -n 's/^ *[0-9]*: .*Rockyard: rank .* ended with status \([0-9]*\)\.$/\1/p' | head -n 1)
    [ -z "$first" ] || [ "$(cat ended)" = 0 ] || echo "$first" >ended
}
