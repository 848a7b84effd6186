# shellcheck shell=sh disable=SC2154,SC2086
# requires: probe/readers
# Notes the use of a run's GPUs in `events`, as TIME use PERCENT USED_MB TOTAL_MB. Whenever there are 120 lines, each two
# become one, so a run of weeks has as small a record as one of minutes.
amd_sensors='' nvidia_sensors=''

read_sensors() {
    busy=0 used=0 total=0 count=0
    for sensor in $amd_sensors; do
        files=/sys/class/drm/${sensor%,*}/device percent=0 bytes=0 all=0
        {
            read -r percent <"$files/gpu_busy_percent"
            read -r bytes <"$files/mem_info_${sensor#*,}_used"
            read -r all <"$files/mem_info_${sensor#*,}_total"
        } 2>/dev/null
        add_reading "${percent:-0}" $((${bytes:-0} >> 20)) $((${all:-0} >> 20))
    done
    [ -z "$nvidia_sensors" ] || for row in $(ask_nvidia --id="$nvidia_sensors" --format=csv,noheader,nounits \
        --query-gpu=uuid,pci.bus_id,memory.used,memory.total,utilization.gpu |
        awk -F ', ' '$2 ~ /:/ { printf "%d,%d,%d\n", $5, $3, $4 }'); do
        rest=${row#*,}
        add_reading "${row%%,*}" "${rest%,*}" "${rest#*,}"
    done
    [ "$count" -gt 0 ]
}

add_reading() {
    busy=$((busy + $1)) used=$((used + $2)) total=$((total + $3)) count=$((count + 1))
}

record_use() {
    trap - USR1 TERM EXIT
    seconds=2 span=1 written=0 taken=0 sum=0 peak=0
    while [ -d "/proc/$$" ]; do
        if read_sensors; then
            sum=$((sum + busy / count)) peak=$((used > peak ? used : peak)) taken=$((taken + 1))
        fi
        if [ "$taken" -ge "$span" ]; then
            echo "$(date +%s) use $((sum / taken)) $peak $total" >>events
            written=$((written + 1)) taken=0 sum=0 peak=0
            # Old files in /tmp may be swept away.
            [ -z "${own_claims-}" ] || touch -c $own_claims
        fi
        if [ "$written" -ge 120 ]; then
            awk 'NR % 2 { busy = $3; used = $4; next } { print $1, $2, int((busy + $3) / 2), (used > $4 ? used : $4), $5 }' \
                events >events.new && mv events.new events
            written=60
            if [ "$seconds" -lt 16 ]; then seconds=$((seconds * 2)); else span=$((span * 2)); fi
        fi
        sleep "$seconds"
    done
}
