# shellcheck shell=sh
# Runs inside a container: one end of ib_write_bw. Arguments: the port, the device, its GID index if it needs one, and
# for the client the server's address. The server may still be on its way.
port=$1 device=$2 gid=$3
shift 3
left=$((30 * $#))
until said=$(timeout 60 ib_write_bw --port="$port" --ib-dev="$device" ${gid:+--gid-index="$gid"} --size=1048576 --qp=4 \
    --duration=4 --report_gbits --CPU-freq "$@" 2>&1); do
    case $said in *"Couldn't connect to"*) [ $((left -= 1)) -gt 0 ] && sleep 1 && continue ;; esac
    break
done
printf '%s\n' "$said"
