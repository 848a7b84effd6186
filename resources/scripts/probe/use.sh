# shellcheck shell=sh disable=SC2154,SC2086
# requires: probe/readers probe/claims
# Prints what each GPU under the sysfs at $1 is doing, and for whom.
# `resting` may name entries of /sys/class/drm whose sensors are to be left alone.

processes=
if cd "$1/class/drm" 2>/dev/null; then
    echo '@@ sensors'
    choose_drm_entries
    # Reading a sensor wakes a sleeping card, or keeps it awake. The driver counts memory without asking the card.
    sensors=
    for entry in $drm; do
        status=
        [ ! -e "$entry/device/power/runtime_status" ] || read -r status <"$entry/device/power/runtime_status"
        case "$status: ${resting-} " in suspend* | *" $entry "*) continue ;; esac
        for file in "$entry"/device/gpu_busy_percent "$entry"/device/hwmon/*/temp[123]_input \
            "$entry"/device/hwmon/*/power1_average "$entry"/device/hwmon/*/power1_input "$entry"/device/hwmon/*/power1_cap; do
            [ ! -e "$file" ] || sensors="$sensors $file"
        done
    done
    # Why a read fails tells a broken card from one without that sensor. The status comes last, in case the card has
    # fallen asleep since.
    [ -z "$sensors" ] || grep -a -H '^[0-9]' $sensors 2>&1
    lines_of '^(PCI_SLOT_NAME=|[0-9]|[a-z]+$)' $drm/device/uevent $drm/device/mem_info_vram_used \
        $drm/device/mem_info_vram_total $drm/device/mem_info_gtt_used $drm/device/mem_info_gtt_total \
        $drm/device/power/control $drm/device/power/runtime_status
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
find_claims
echo '@@ claims'
[ -z "$claims" ] || stat -c '%n %U %u' $claims 2>/dev/null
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
