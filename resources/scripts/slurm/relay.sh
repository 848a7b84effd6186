# shellcheck shell=sh
# requires: slurm/step
# A node's containers are on its network. Arguments: the job's name, launch/relay.sh, the port.
join_job "$1" --unbuffered /bin/sh -c "$2" sh "$3"
