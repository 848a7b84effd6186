# shellcheck shell=sh disable=SC2154,SC2034,SC2086
# requires: probe/claims runs/outsiders runs/line
# How runs of all users share a host's GPUs, with no process in charge.
#
# The first run of each line has a ticket, /tmp/rockyard-turn_SERVED_ARRIVED_HOLDER. SERVED is when its user last got
# GPUs, so users take turns. A ticket's file `holds` names the GPUs that later tickets must leave alone, so a large
# request is not starved. It names none while programs outside the queue are in its way, since those may never end.
#
# Only the first ticket polls. Each has a locked file `view`, which it replaces whenever what it sees has changed, and the
# next one sleeps on that lock if it looks at the same GPUs.
ticket='' own_claims='' picked='' holds=- shown=- patience=0 ahead='' seen=''

# read_gpu NAME,INDEX,ID,DRM_ENTRY,MEMORY. NVIDIA's have no entry.
read_gpu() {
    IFS=,
    set -- $1
    unset IFS
    gpu_name=$1 gpu_index=$2 gpu_id=$3 gpu_entry=${4-} gpu_memory=${5-}
}

take_ticket() {
    served=0000000000000000000
    [ ! -s "$lines/served" ] || read -r served <"$lines/served"
    ticket=/tmp/rockyard-turn_${served}_$(date +%s%N)_$own
    mkdir -m 755 "$ticket" || refuse "The run can't join the GPU queue in /tmp." "Check that folder's free space."
    : >"$ticket/holds" && chmod 644 "$ticket/holds"
    holds=- seen=''
}

renew_view() {
    command exec 6>"$ticket/new" || return
    echo "$shares$gpus" >&6
    flock 6 && chmod 644 "$ticket/new" && mv "$ticket/new" "$ticket/view"
    exec 8>&6 6>&-
}

# Sets `followed` to the ticket ahead, if that can stand in for polling. It is opened before the look, or a change between
# the two would be missed.
open_view_ahead() {
    followed=''
    exec 7<&-
    if [ -f "$ahead/view" ] && { command exec 7<"$ahead/view"; } 2>/dev/null && read -r watched <&7; then
        [ "$watched" != "$shares$gpus" ] || followed=$ahead
    fi
}

# Sets `held_back` to the GPUs that earlier tickets hold, as NAME=TICKET, and `ahead` to the last of those.
read_earlier_tickets() {
    held_back=' ' ahead=''
    for other in /tmp/rockyard-turn_*; do
        [ "$other" != "$ticket" ] || break
        case $other in *[!A-Za-z0-9._/-]*) continue ;; esac
        if ! holder_lives "${other##*_}"; then
            [ ! -w "$other" ] || rm -rf "$other" 2>/dev/null
            continue
        fi
        ahead=$other
        if [ -f "$other/holds" ] && { read -r names <"$other/holds"; } 2>/dev/null; then
            case $names in *[!0-9a-f:.#\ ]*) continue ;; esac
            for name in $names; do held_back="$held_back$name=$other "; done
        fi
    done
}

# Sets `picked` to up to as many GPUs as are wanted, `in_the_way` to files of those who have the others, `idle` to those
# that nobody uses, and `reachable` to those that the queue can give in time.
look_at_gpus() {
    find_claims
    read_earlier_tickets
    picked='' in_the_way='' idle='' reachable='' missing=$wanted unreachable=$wanted
    for gpu in $gpus; do
        read_gpu "$gpu"
        case "$claims " in
        *"_$gpu_name "*)
            claim="$claims " && claim=${claim%%"_$gpu_name "*}
            in_the_way="$in_the_way ${claim##* }_$gpu_name"
            ;;
        *)
            if [ -z "$shares" ] && if [ -n "$gpu_entry" ]; then amd_is_busy; else nvidia_is_busy; fi; then
                in_the_way="$in_the_way $outsider"
                continue
            fi
            idle="$idle $gpu_name"
            case $held_back in *" $gpu_name="*) ;; *) [ $((missing -= 1)) -lt 0 ] || picked="$picked $gpu" ;; esac
            ;;
        esac
        reachable="$reachable $gpu_name" unreachable=$((unreachable - 1))
        case $held_back in
        *" $gpu_name="*)
            other=${held_back##*" $gpu_name="} && other=${other%% *}
            in_the_way="$in_the_way $other"
            ;;
        esac
    done
    [ "$unreachable" -le 0 ] || reachable=''
    # An old answer is good enough for waiting, but not for taking a GPU.
    if [ "$missing" -le 0 ] && [ -n "$nvidia_use" ] && [ -z "$nvidia_is_fresh" ]; then
        read_nvidia_use
        look_at_gpus
    fi
}

drop_claims() {
    [ -z "$own_claims" ] || rmdir $own_claims 2>/dev/null
    own_claims=''
}

# It claims first and looks afterwards. So of two runs that want one GPU, at least one sees the other and steps back.
claim_picked() {
    for gpu in $picked; do own_claims="$own_claims /tmp/rockyard-claim_${own}_${gpu%%,*}"; done
    mkdir $own_claims || refuse "The run can't claim its GPUs in /tmp." "Check that folder's free space."
    find_claims
    [ -z "$dead_claims" ] || rmdir $dead_claims 2>/dev/null
    for claim in $claims; do
        case "$own_claims " in *" $claim "*) ;; *"_${claim##*_} "*) drop_claims && return 1 ;; esac
    done
}

owners_in_the_way() {
    for file in $in_the_way; do
        [ "$file" != - ] && stat -c %U "$file" 2>/dev/null || echo -
    done | sort -u | tr '\n' ' '
}

wait_for_gpus() {
    wait_in_line
    take_ticket
    until open_view_ahead && look_at_gpus && [ "$missing" -le 0 ] && claim_picked; do
        # A GPU still reads as busy for a moment after its run has ended, which must not undo what is held back.
        [ -z "$reachable" ] || patience=20
        if [ "$holds" != "$reachable" ] && { [ -n "$reachable" ] || [ $((patience -= 1)) -lt 0 ]; }; then
            holds=$reachable
            # In place, so that a reader never finds it empty.
            printf '%s\n' "$holds" 1<>"$ticket/holds"
        fi
        if [ "$shown" != "$in_the_way" ]; then
            shown=$in_the_way
            echo "waitingFor $(owners_in_the_way)" >"$lines/new.$$" && mv "$lines/new.$$" "$lines/waiting-$line"
            show_waiting
        fi
        if [ "$seen" != "$in_the_way/$idle/$holds" ]; then
            seen=$in_the_way/$idle/$holds was_woken=''
            renew_view
        fi
        # After a wake-up for nothing it polls once, so that a view without a lock can't make it spin.
        if [ -n "$followed" ] && [ "$followed" = "$ahead" ] && [ "$holds" = "$reachable" ] && [ "$missing" -gt 0 ] &&
            [ -z "$was_woken" ]; then
            pause flock -s -w 60 7 && nvidia_rest=0 was_woken=yes
        else
            pause sleep "0.$((45 + $$ % 10))"
            was_woken=''
        fi
        age_nvidia_use
        # Old files in /tmp may be swept away.
        [ -d "$ticket" ] || take_ticket
    done
    date +%s%N >"$lines/new.$$" && mv "$lines/new.$$" "$lines/served"
    leave_queue
}

# For a run on several hosts, which has no queue.
take_gpus_now() {
    for attempt in 1 2 3; do
        look_at_gpus
        [ "$missing" -le 0 ] || break
        claim_picked && return
        sleep "0.0$(($$ % 10))"
    done
    printf '%s\n' "freeGpus $((wanted - missing))" "takenBy $(owners_in_the_way)" >>results
    finish failed
}

leave_queue() {
    [ -z "$ticket" ] || rm -rf "$ticket"
    ticket=''
    exec 7<&- 8>&-
    leave_line
}
