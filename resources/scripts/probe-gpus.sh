# shellcheck shell=sh
# Prints each KFD node under the sysfs at $1, with its memory. Needs no ROCm.

for node in "$1"/class/kfd/kfd/topology/nodes/*; do
    # A device cgroup makes the read fail although the file is there.
    properties=$(cat "$node/properties" 2>/dev/null) || continue
    printf '@@ node %s\n%s\n' "${node##*/}" "$properties"
    for bank in "$node"/mem_banks/*; do
        printf '@@ bank %s %s\n' "${node##*/}" "${bank##*/}"
        cat "$bank/properties" 2>/dev/null
        echo
    done
done
