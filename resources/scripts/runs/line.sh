# shellcheck shell=sh disable=SC2154,SC2034
# One user's waiting runs that ask for the same stand in a line. Each sleeps on the lock of the one before it, so only
# the first costs the host anything. Locks in a home may be slow or missing, so the line is in /tmp.
lines=/tmp/rockyard-runs-$uid place=''

# pause COMMAND...: in the background, since a trap waits for a foreground command.
pause() {
    "$@" 8>&- 9>&- &
    sleeper=$!
    wait "$sleeper"
    set -- $?
    sleeper=''
    return "$1"
}

open_lines() {
    mkdir -m 700 "$lines" 2>/dev/null
    [ "$(stat -c '%u %F' "$lines")" = "$uid directory" ] ||
        refuse "$lines is not your folder, so the run can't wait for its turn." "Ask its owner to delete it."
    command -v flock >/dev/null ||
        refuse "The host has no flock, which runs need to queue for GPUs." "Install util-linux there."
}

wait_in_line() {
    open_lines
    place=$lines/$line.$(date +%s%N).$$
    # It is locked before another can see it.
    exec 9>"$lines/new.$$"
    flock 9 && mv "$lines/new.$$" "$place"
    while [ -e "$place" ]; do
        before=''
        for other in "$lines/$line".*; do
            [ "$other" != "$place" ] || break
            before=$other
        done
        [ -n "$before" ] || break
        show_waiting
        pause flock -s "$before" rm -f "$before"
    done
}

# The first of a line says for all of it whom they wait for.
show_waiting() {
    [ -L waiting ] || ln -s "$lines/waiting-$line" waiting
    publish
}

leave_line() {
    [ -z "$place" ] || rm -f "$place"
    place=''
    exec 9>&-
}
