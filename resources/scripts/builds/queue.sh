# shellcheck shell=sh
# requires: jobs/folder
# The host's queue, which all its users share. A ticket is an empty folder, named by its time and its job's process,
# so one whose job has died holds up nobody.
ticket=

# Prints the owner of each live ticket before ours.
owners_ahead() {
    for other in /tmp/rockyard-queue.*; do
        [ "$other" != "$ticket" ] || return 0
        holder=${other#*.*.}
        if [ "$(identity_of "${holder%%.*}" | tr ' ' .)" = "$holder" ]; then
            stat -c %U "$other" 2>/dev/null || echo someone
        else
            rmdir "$other" 2>/dev/null
        fi
    done
}

# wait_for_turn BUILDS_AT_ONCE
wait_for_turn() {
    own=$(tr ' ' . <process)
    # It stands first until it has its time, so that two jobs which arrive together can't both miss each other.
    ticket=/tmp/rockyard-queue.0000000000000000000.$own
    mkdir "$ticket" 2>/dev/null || return 0
    timed=/tmp/rockyard-queue.$(date +%s%N).$own
    mv "$ticket" "$timed" && ticket=$timed
    while ahead=$(owners_ahead) && [ "$(echo "$ahead" | grep -c .)" -ge "$1" ] && [ ! -e start-now ]; do
        stop_if_signalled
        [ -e waiting ] || announce queue "Waiting for other builds on this host"
        echo "waitingFor $(echo "$ahead" | tr '\n' ' ')" >waiting.new && mv waiting.new waiting
        sleep 0.5
    done
    rm -f waiting
}

leave_queue() {
    [ -z "$ticket" ] || rmdir "$ticket" 2>/dev/null
    rm -f waiting
}
