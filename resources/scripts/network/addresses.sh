# shellcheck shell=sh
# requires: probe/readers network/free-port
# Prints a host's clock, its addresses, $1 free ports, and what its RDMA devices are set to.
echo '@@ host'
printf '%s\n' "clock $(date +%s%3N)" "stack $(cat /proc/sys/kernel/random/boot_id) $(readlink /proc/self/ns/net)"
command -v ip >/dev/null || echo lacksIp
echo '@@ ports'
free_ports "$1"
echo '@@ addresses'
ip -4 -o address show up scope global | while read -r _ interface _ address _; do
    echo "${address%/*} $interface $(cat "/sys/class/net/$interface/speed" 2>/dev/null)"
done
echo '@@ links'
ip -o link show | sed -n 's/^[0-9]*: \([^:@]*\)[^ ]* .* mtu \([0-9]*\) .*/\1 \2/p'
echo '@@ rdma'
if cd /sys/class/infiniband 2>/dev/null; then
    lines_of '[1-9a-z]' -- */fw_ver */ports/1/gids/* */ports/1/gid_attrs/types/*
fi
