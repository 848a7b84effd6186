# shellcheck shell=sh disable=SC2154,SC2034
# requires: probe/readers
# Whether a GPU that no run has claimed is in use all the same, by the rule of GpuUse::isFree. A waiting run asks twice a
# second, so these start as few processes as they can.

# Both set `outsider` to the /proc folder of a process that has the GPU, or to - if none can be seen.
amd_is_busy() {
    for file in /sys/class/kfd/kfd/proc/*/"vram_$gpu_id" /sys/class/kfd/kfd/proc/*/queues/*/gpuid; do
        { read -r value <"$file"; } 2>/dev/null || continue
        case $file=$value in *vram_*=[1-9]* | */gpuid="$gpu_id")
            outsider=${file#/sys/class/kfd/kfd/proc/} && outsider=/proc/${outsider%%/*}
            return 0
            ;;
        esac
    done
    # The sensors of a split GPU count all its partitions.
    case $gpu_name in *#*) return 1 ;; esac
    outsider=- sensors=/sys/class/drm/$gpu_entry/device used=0 total=0 busy=0 power=''
    {
        read -r used <"$sensors/mem_info_${gpu_memory}_used"
        read -r total <"$sensors/mem_info_${gpu_memory}_total"
        read -r power <"$sensors/power/runtime_status"
    } 2>/dev/null
    case $power in suspend*) return 1 ;; error) return 0 ;; esac
    if [ -e "$sensors/gpu_busy_percent" ] && ! { read -r busy <"$sensors/gpu_busy_percent"; } 2>/dev/null; then
        # A card that is being reset refuses the read too.
        case $(cat "$sensors/gpu_busy_percent" 2>&1) in
        *'not supported'* | *'Invalid argument'* | *'No data'* | *'Permission denied'* | *'error 524'*) ;;
        *) return 0 ;;
        esac
    fi
    [ "${busy:-0}" -ge 10 ] || [ "${used:-0}" -gt $((${total:-0} / 10)) ]
}

nvidia_is_busy() {
    [ "$nvidia_rest" -gt 0 ] || read_nvidia_use
    # nvidia-smi does not tell which slice a process has. So each claim on the card accounts for one of its processes.
    case $nvidia_counts in *" ${gpu_name%#*}="*)
        strangers=${nvidia_counts#*" ${gpu_name%#*}="} && strangers=${strangers%% *}
        for claim in $claims; do
            case $claim in *"_${gpu_name%#*}#"*) [ $((strangers -= 1)) -gt 0 ] || return 1 ;; esac
        done
        ;;
    esac
    case $nvidia_use in *" ${gpu_name%#*}=free"*) return 1 ;; *" ${gpu_name%#*}=/"*) ;; *) outsider=- && return 0 ;; esac
    outsider=${nvidia_use#*" ${gpu_name%#*}="} && outsider=${outsider%% *}
}

# nvidia-smi costs a tenth of a second. So its answer serves for `nvidia_rest` rounds, or until one of its processes ends.
nvidia_use='' nvidia_rest=0 nvidia_is_fresh=''
read_nvidia_use() {
    nvidia_use=$({
        ask_nvidia --query-compute-apps=gpu_uuid,pid --format=csv,noheader,nounits
        ask_nvidia --query-gpu=uuid,pci.bus_id,memory.used,memory.total,utilization.gpu --format=csv,noheader,nounits
    } | awk -F ', ' '
        $2 ~ /^[0-9]+$/ { process[$1] = "/proc/" $2; count[$1]++ }
        $2 ~ /:/ {
            isIdle = ($3 $5) ~ /[0-9]/ && $3 + 0 <= $4 / 10 && $5 + 0 < 10 && tolower($0) !~ /reset|lost|unknown error/
            card = tolower(substr($2, length($2) - 11))
            printf " %s=%s", card, ($1 in process) ? process[$1] : isIdle ? "free" : "-"
            if ($1 in count) counts = counts " " card "=" count[$1]
        }
        END { printf ";%s", counts }')
    nvidia_counts=${nvidia_use#*;} nvidia_use=${nvidia_use%;*}
    nvidia_is_fresh=yes nvidia_rest=30 nvidia_processes=''
    [ -n "$nvidia_use" ] || nvidia_rest=3
    for state in $nvidia_use; do
        if [ -d "${state#*=}" ]; then
            nvidia_processes="$nvidia_processes ${state#*=}"
        elif [ "${state#*=}" != free ]; then
            nvidia_rest=3
        fi
    done
}

age_nvidia_use() {
    nvidia_is_fresh='' nvidia_rest=$((nvidia_rest - 1))
    for process in ${nvidia_processes-}; do
        [ -d "$process" ] || nvidia_rest=0
    done
}
