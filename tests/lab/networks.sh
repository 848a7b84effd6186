# shellcheck shell=bash disable=SC2154
# The hosts that have a network of their own, as real ones do. The desktop reaches each on a link that leads nowhere
# else. They reach each other only on the fabric, and each has the same address for its containers' bridge.

in_lab_network() {
    nsenter --net=/proc/self/fd/5 "$@"
}

# add_link NAME ADDRESS: its other end is in the lab's network, under that name and the host's.
add_link() {
    ip link add name "$1" type veth peer name "$1-$name" netns /proc/self/fd/5
    ip address add "$2/24" dev "$1"
    ip link set "$1" up
    in_lab_network ip link set "$1-$name" up
}

join_networks() {
    local number=${address#10.98.}
    ip link set lo up
    ip link add name cni0 type bridge
    ip address add 172.17.0.1/16 dev cni0
    ip link set cni0 up
    add_link office "$address"
    in_lab_network ip address add "${address%.2}.1/24" dev "office-$name"
    add_link fabric "10.97.0.${number%.2}"
    in_lab_network ip link set "fabric-$name" master fabric
}

# A RoCE device as sysfs shows one, with the usual four GIDs.
add_roce_device() {
    local port=/sys/class/infiniband/bnxt_re0/ports/1 local=fe80:0000:0000:0000:0262:0bff:fe11:2233
    local mapped=0000:0000:0000:0000:0000:ffff:0a61:0001
    put "$port" 'state=4: ACTIVE' 'rate=400 Gb/sec (4X NDR)' link_layer=Ethernet
    put "$port/gids" "0=$local" "1=$local" "2=$mapped" "3=$mapped" 4=0000:0000:0000:0000:0000:0000:0000:0000
    put "$port/gid_attrs/types" '0=IB/RoCE v1' '1=RoCE v2' '2=IB/RoCE v1' '3=RoCE v2'
    put /sys/class/infiniband/bnxt_re0 "fw_ver=$1"
    mkdir /dev/infiniband
    mknod -m 666 /dev/infiniband/uverbs0 c 1 5
}
