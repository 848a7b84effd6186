# shellcheck shell=sh
# requires: slurm/path
# Prints a cluster's nodes and the user's jobs.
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
    gpus='tres-per-job:200;,tres-per-node:200;,NumNodes:20;,tres-per-task:200;,NumTasks:20;,tres-alloc:400'
    fields="JobArrayID:200|,State:30|,Partition:200|,TimeUsed:20|,TimeLimit:20|,$gpus|,NodeList:400|,Reason:200|,Name:200"
    timeout 20 squeue --all --noheader --user "$(id -u)" --Format "$fields" 2>/dev/null | tr -s ' '
fi
