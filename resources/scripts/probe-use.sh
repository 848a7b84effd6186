# shellcheck shell=sh disable=SC2154,SC2086
# Prints what each GPU under the sysfs at $1 is doing, and for whom. Follows readers.sh.

processes=
if cd "$1/class/drm" 2>/dev/null; then
    echo '@@ sensors'
    choose_drm_entries
    lines_of '^(PCI_SLOT_NAME=|[0-9])' $drm/device/uevent $drm/device/gpu_busy_percent $drm/device/mem_info_vram_used \
        $drm/device/mem_info_vram_total $drm/device/mem_info_gtt_used $drm/device/mem_info_gtt_total \
        $drm/device/hwmon/*/temp[123]_input $drm/device/hwmon/*/power1_average $drm/device/hwmon/*/power1_input \
        $drm/device/hwmon/*/power1_cap
fi
if cd "$1/class/kfd/kfd/proc" 2>/dev/null; then
    for process in [0-9]*; do
        [ ! -d "$process" ] || processes="$processes $process"
    done
    echo '@@ kfd processes'
    [ -z "$processes" ] || lines_of '^[1-9]' [0-9]*/vram_* [0-9]*/queues/*/gpuid
fi
if command -v nvidia-smi >/dev/null; then
    echo '@@ nvidia use'
    ask_nvidia --query-gpu=uuid,pci.bus_id,memory.used,memory.total,utilization.gpu,temperature.gpu,power.draw,power.limit \
        --format=csv,noheader,nounits
    echo '@@ nvidia processes'
    ask_nvidia --query-compute-apps=gpu_uuid,pid,used_gpu_memory,process_name --format=csv,noheader,nounits
    processes="$processes $(printf '%s\n' "$answer" | sed -n 's/^GPU-[^,]*, \([0-9]*\),.*/\1/p')"
fi
case $processes in *[0-9]*)
    cd /proc || exit
    echo '@@ owners'
    files=
    for process in $processes; do files="$files $process/comm $process/cgroup"; done
    stat -c '%n/owner:%U %u' $processes 2>/dev/null
    lines_of '^([^0-9]|[0-9]+[^0-9:])|[0-9a-f]{64}' $files
    ;;
esac
cd / || exit
