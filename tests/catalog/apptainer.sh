#!/usr/bin/env bash
# Launches through a current Slurm's srun with a real Apptainer, and runs with each runtime.
# shellcheck source=tests/catalog/common.sh
. "$(dirname "$0")/common.sh"

use_host mi300x
cli host add slurm26 slurm26 --slurm >/dev/null
cli image copy debian:12-slim --from mi300x --to slurm26
in_container() {
    # shellcheck disable=SC2016
    cli run debian:12-slim --host slurm26 --runtime apptainer --workspace /home/dev/work --mount /etc/slurm:/data:ro \
        --env 'A=$b, "c"' "${@:2}" -- sh -c "$1" 2>log </dev/null
}

# shellcheck disable=SC2016
expect "the container" "$(in_container 'echo $(id -un) $PWD $ROCR_VISIBLE_DEVICES/$CUDA_VISIBLE_DEVICES $A; ls /data
    touch made ~/kept && head -c0 /dev/kfd && echo opens' --gpus 2)" 'dev /home/dev/work 0,1/ $b, "c"*slurm.conf*opens'
grep -q Converting log || fail "the image was not converted"
expect "the home" "$(in_container 'ls -A ~' --gpus none)" 'kept?work'
! grep -q Converting log || fail "the image was converted again"
# shellcheck disable=SC2016
expect "the command singularity" "$(cli run debian:12-slim --host slurm26 --runtime singularity --env A=b -- \
    sh -c 'echo $A $ROCR_VISIBLE_DEVICES' 2>log </dev/null)" 'b 0'

for runtime in apptainer docker podman; do
    # shellcheck disable=SC2016
    id=$(cli submit debian:12-slim --host slurm26 --runtime "$runtime" --detach -- sh -c \
        'trap "echo saved; exit" INT; echo $NODE_RANK >$ROCKYARD_OUTPUT/rank; echo ready; sleep 600 & wait' 2>log)
    until cli job logs "$id" | grep -q '^ready'; do
        expect "the run's end under $runtime" "$(cli job show "$id" --json | tee log | jq -r .finishedAt)" null
        sleep 1
    done
    cli job cancel "$id" >log
    expect "the log under $runtime" "$(cli job logs "$id")" '*ready?saved*'
    cli job fetch "$id" --to "$runtime" >log
    expect "the output under $runtime" "$(cat "$runtime/rank")" 0
done
echo "Apptainer works."
