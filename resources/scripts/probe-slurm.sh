# shellcheck shell=sh
# Prints a cluster's nodes and the user's jobs. Follows slurm-path.sh.
if find_in_profile sinfo; then
    echo '@@ slurm'
    timeout 10 sinfo --version
    ! timeout 10 srun --help 2>/dev/null | grep -q -e --container-image || echo pyxis
    stat -f -c 'freeBlocks %a
blockBytes %S' "$HOME"
    echo '@@ nodes'
    fields='Partition:100|,Available:10|,Time:20|,NodeHost:100|,StateCompact:20|,Gres:400|,GresUsed:400|,Features:400'
    timeout 20 sinfo --noheader --Node --Format "$fields" 2>&1 | tr -s ' '
    echo '@@ queue'
    timeout 20 squeue --all --noheader --user "$(id -u)" --format '%i|%T|%P|%M|%l|%b|%N|%r|%j' 2>/dev/null
fi
