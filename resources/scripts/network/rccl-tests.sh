# shellcheck shell=sh disable=SC2016
# Runs inside a container on the first host: all_reduce_perf, with one process and one GPU on each host. Containers have
# no sshd, so Open MPI's way to another host only prints "@@ start ADDRESS COMMAND", and Rockyard starts that there.
# Arguments: the addresses, with commas.
folder=$(mktemp -d) && mkfifo "$folder/starts" || exit
printf '%s\n' 'printf "@@ start %s\n" "$*" >"${0%/*}/starts"' 'exec sleep 180' >"$folder/agent"
cat 0<>"$folder/starts" &
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
# Open MPI 5 gives its own host no slot if that is named by an address. Open MPI 4 looks for the agent's program
# on every host, so that is sh.
timeout 150 mpirun --host "localhost,${1#*,}" --map-by node --bind-to none --leave-session-attached \
    --mca plm_rsh_agent "sh $folder/agent" --mca plm_rsh_no_tree_spawn 1 --mca routed direct --mca pml ob1 --mca btl tcp,self \
    all_reduce_perf --minbytes 256M --maxbytes 256M --ngpus 1 2>&1 </dev/null
kill $!
