# shellcheck shell=bash disable=SC2154
# A real Slurm on three lab hosts that share their homes. `login` has the controller, and no engine. `node1` has the GPUs
# and Podman, and so has `node2`, which only the hidden partition `pair` offers.
# `slurm26` is a second cluster of one host, with a current Slurm, Podman, Apptainer and Docker.

share_homes() {
    mkdir -p "$state/homes"
    [ "$name" = login ] || wait_for 60 test -e "$state/hosts/login/ready"
    # The login node's users are the first, and their homes take the place of the node's.
    [ "$engine" = node ] || cp -a /home/. "$state/homes"
    mount --bind "$state/homes" /home
}

# write_slurm_settings CLUSTER CONTROLLER NODE PORT
write_slurm_settings() {
    mkdir -p /etc/slurm /run/slurm /run/munge
    cat >/etc/slurm/slurm.conf <<TEXT
ClusterName=$1
SlurmctldHost=$2(127.0.0.1)
SlurmctldPort=$4
SlurmdPort=$(($4 + 1))
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
SlurmUser=root
StateSaveLocation=/run/slurm/state
SlurmdSpoolDir=/run/slurm/spool
SlurmctldPidFile=/run/slurm/controller.pid
SlurmdPidFile=/run/slurm/node.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
DefMemPerCPU=512
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0
SlurmdParameters=config_overrides
PreemptType=preempt/partition_prio
PreemptMode=CANCEL
ReturnToService=2
GresTypes=gpu
NodeName=$3 NodeAddr=127.0.0.1 CPUs=32 RealMemory=64000 Gres=gpu:mi210:4
PartitionName=gpu Nodes=$3 Default=YES MaxTime=1-0 PreemptMode=OFF PriorityTier=2
PartitionName=spare Nodes=$3 MaxTime=2:00:00 PriorityTier=1
TEXT
    echo 'Name=gpu Type=mi210 File=/dev/dri/renderD[128-131]' >/etc/slurm/gres.conf
}

start_slurm() {
    if [ "$engine" = cluster ]; then
        write_slurm_settings current "$name" "$name" $((LAB_SLURM_PORT + 2))
        echo CgroupPlugin=disabled >/etc/slurm/cgroup.conf
    else
        write_slurm_settings lab login node1 "$LAB_SLURM_PORT"
        printf '%s\n' 'NodeName=node2 NodeAddr=127.0.0.2 CPUs=32 RealMemory=64000 Gres=gpu:mi210:4' \
            'PartitionName=pair Nodes=node1,node2 Hidden=YES PreemptMode=OFF PriorityTier=2' >>/etc/slurm/slurm.conf
    fi
    install -m 600 -o 0 "$state/client/key" /run/munge/key
    munged --foreground --force --key-file /run/munge/key --seed-file /run/munge/seed &
    wait_for 10 test -S /run/munge/munge.socket.2
    if [ "$engine" != node ]; then
        mkdir /run/slurm/state
        slurmctld -D &
    fi
    if [ "$engine" != login ]; then
        mkdir /run/slurm/spool
        slurmd -D -N "$name" &
        wait_for 60 sh -c "sinfo --all --noheader --nodes $name --format %t | grep -q -x idle"
    fi
}
