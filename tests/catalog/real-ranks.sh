#!/usr/bin/env bash
# Debian's PyTorch, Open MPI, perftest and libibverbs across two hosts, and across two nodes. tests/long/runs serves the images.
# shellcheck source=tests/catalog/common.sh disable=SC2016
. "$(dirname "$0")/common.sh"

use_host west
use_host east
cli host add login login --slurm >/dev/null 2>&1
for name in torch mpi5; do
    on_host "docker image inspect lab/$name:1 >/dev/null 2>&1 || docker import http://10.98.1.1:22282/$name.tar lab/$name:1" >/dev/null
done

mkdir code
cat >code/reduce.py <<'PYTHON'
import os
import torch
import torch.distributed as ranks

ranks.init_process_group("gloo")
value = torch.tensor([10 ** ranks.get_rank()])
ranks.all_reduce(value)
print(f"rank {ranks.get_rank()} on {os.uname().nodename} has {value.item()}")
if str(ranks.get_rank()) == os.environ.get("FAILING"):
    raise KeyError("on purpose")
ranks.barrier()
PYTHON
# reduce OPTION... Under Python 3.11, this torchrun needs --redirects and --tee.
reduce() {
    cli submit lab/torch:1 --sync code "$@" -- sh -c 'torchrun --nnodes $NNODES --node_rank $NODE_RANK --master_addr $MASTER_ADDR \
        --master_port $MASTER_PORT --nproc_per_node $GPUS_PER_NODE --redirects 1 --tee 1 reduce.py' >log 2>&1
}

echo "== torchrun on two hosts"
reduce --host east,west --gpus free:2 || fail "the run failed"
expect "the sums" "$(grep -o 'rank . on [a-z]* has [0-9]*' log | sort -u | cut -d' ' -f4,6 | xargs)" 'east 1111 east 1111 west 1111 west 1111'
! reduce --host east,west --env FAILING=1 || fail "the run succeeded"
expect "the failure that is shown" "$(sed -n '/^Run /,$p' log)" "Run * on west: failed*KeyError: 'on purpose'*"

echo "== torchrun on two nodes"
cli image copy lab/torch:1 --from east --to login >log 2>&1 || fail "the copy failed"
reduce --host login --partition pair --nodes 2 --memory 4 || fail "the run failed"
expect "the sums" "$(grep -o 'rank . on [a-z0-9]* has [0-9]*' log | sort -u | cut -d' ' -f4,6 | xargs)" 'node1 11 node2 11'

# libibverbs reads the devices from the folder that SYSFS_PATH names, where the kernel has no RDMA.
# fake_devices ABI
fake_devices() {
    for host in east west; do
        on_host "mkdir -p sys/class/infiniband_verbs/uverbs0/device sys/class/infiniband/bnxt_re0/device && cd sys/class &&
            echo 6 >infiniband_verbs/abi_version && echo $1 >infiniband_verbs/uverbs0/abi_version &&
            echo bnxt_re0 >infiniband_verbs/uverbs0/ibdev && echo 1:5 >infiniband_verbs/uverbs0/dev &&
            echo '1: CA' >infiniband/bnxt_re0/node_type && echo pci:v000014E4d00001750sv0sd0bc02sc00i00 |
            tee infiniband_verbs/uverbs0/device/modalias >infiniband/bnxt_re0/device/modalias"
    done
}
# finding CHECK IMAGE
finding() {
    [ $# -eq 1 ] || cli network test "$2" --host east,west --mount /home/dev/sys:/fake --env SYSFS_PATH=/fake --json >log || true
    jq -r --arg check "$1" '.[0].findings[] | select(.check == $check) | "\(.state) \(.text) \(.advice)"' log
}

for image in lab/mpi5:1 lab/torch:1; do
    echo "== the network for $image"
    fake_devices 8
    expect "a library that does not fit" "$(finding rdma "$image")" 'failed *bnxt_re library does not fit*ABI is 8*'
    expect "the all-reduce" "$(finding rccl-tests)" 'passed *20.0 GB/s*'
    fake_devices 1
    expect "one that does" "$(finding rdma "$image")" 'passed The container sees bnxt_re0*'
done
# It takes our options and finds the device, behind which there is nothing.
expect "perftest" "$(finding perftest)" 'failed bnxt_re0 to bnxt_re0 of west: *context*'
echo "Runs on several hosts work."
