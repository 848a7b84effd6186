# shellcheck shell=sh disable=SC2154,SC2034,SC2086
# requires: runs/queue launch/variables
# What a run does on a host with an engine of its own.

# Docker takes some flags only once, with all the GPUs in them.
join_gpu_flags() {
    gpu_flags='' mask='' devices='' names='' indices=''
    for gpu in $picked; do
        read_gpu "$gpu"
        names=${names:+$names,}$gpu_name indices=${indices:+$indices,}$gpu_index
        if [ -n "$gpu_entry" ]; then
            amd_sensors="$amd_sensors $gpu_entry,$gpu_memory"
        else
            nvidia_sensors=${nvidia_sensors:+$nvidia_sensors,}${gpu_name%#*}
        fi
        eval "flags_of_gpu=\$flags_of_gpu$gpu_index"
        for flag in $flags_of_gpu; do
            case $flag in
            --env=ROCR_VISIBLE_DEVICES=*) mask=${mask:+$mask,}${flag##*=} ;;
            --gpus=*) flag=${flag##*=} && devices=${devices:+$devices,}${flag%\"} ;;
            *) case "$gpu_flags " in *" $flag "*) ;; *) gpu_flags="$gpu_flags $flag" ;; esac ;;
            esac
        done
    done
    gpu_flags="$gpu_flags ${mask:+--env=ROCR_VISIBLE_DEVICES=$mask} ${devices:+--gpus=\"device=$devices\"}"
}

# All hosts of a run hold their GPUs before any starts.
wait_for_partners() {
    publish
    left=1200
    until [ -e go ]; do
        [ $((left -= 1)) -gt 0 ] || refuse "The run's other hosts were never ready." "Run it again."
        pause sleep 0.1
    done
}

acquire() {
    if [ -n "$has_partners" ]; then
        [ "$wanted" -eq 0 ] || take_gpus_now
        wait_for_partners
    elif [ "$wanted" -gt 0 ]; then
        wait_for_gpus
    elif [ -n "$line" ]; then
        # It keeps its place to its end, so that a sweep without GPUs does not start all at once.
        open_lines
        echo "waitingFor $(id -un)" >"$lines/waiting-$line"
        wait_in_line
    fi
    join_gpu_flags
}

release() {
    drop_claims
    leave_queue
}

is_being_ended() { false; }

start_container() {
    open_variables "${engine%% *}" || exit
    eval "exec $engine run $variable_flags \$gpu_flags --label=\"\$gpu_label=\${names:-none}\" $1 $container"
}

# runs/inside.sh leaves a sign where the user has no home for this image yet. Only root can make one.
run_command() {
    watch_container
    if [ -e "$folder/output/.rockyard-needs-home" ]; then
        rm -f "$folder/output/.rockyard-needs-home" ended
        eval "$engine run $home_maker" >/dev/null 9>&-
        [ -n "$stopping" ] || watch_container --env=ROCKYARD_HAS_HOME=1
    fi
}
