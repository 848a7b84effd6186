# shellcheck shell=sh disable=SC2154
# requires: recipes/facts
# Runs inside a container, as its user, and tries the GPUs with whatever the image has.
# $1 is amd or nvidia. Each part ends with its status.
cd / || exit
echo '@@ rocm'
rocm_version 2>/dev/null

try() {
    echo "@@ tried $1"
    shift
    timeout 120 "$@" 2>&1 </dev/null
    printf '\n%s\n' $?
}

PATH=$PATH:/opt/rocm/bin
if [ "$1" = nvidia ]; then
    ! command -v nvidia-smi >/dev/null || try nvidia-smi nvidia-smi -L
elif command -v rocminfo >/dev/null; then
    try rocminfo rocminfo
fi
# A GPU can be listed, and still refuse its first kernel.
if python3 -c 'import importlib.util as u, sys; sys.exit(not u.find_spec("torch"))' 2>/dev/null; then
    try PyTorch python3 -c 'import torch; assert torch.ones(8, device="cuda").sum().item() == 8'
fi
exit 0
