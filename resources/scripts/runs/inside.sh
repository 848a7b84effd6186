# shellcheck shell=sh
# Runs a run's command inside its container. Standard input is the job's lifeline: each line names a signal for the
# command, and its end means that the job is gone, and its claims with it. Every runtime passes that on alike.
# Arguments: the run's id; a file that says the home is ready, if it needs one; a word if it is to name its rank when it
# fails; the command.
id=$1 ready=$2 names_rank=$3
shift 3
exec 3<&0 </dev/null 2>&1
if [ -n "$ready" ] && [ ! -e "$ready" ]; then
    [ -n "${ROCKYARD_HAS_HOME-}" ] || exec touch "$ROCKYARD_OUTPUT/.rockyard-needs-home"
    { mkdir -p "${ready%/*}" && touch "$ready"; } 2>/dev/null
fi
unset ROCKYARD_HAS_HOME
# The programs of the image's venv, such as torchrun, would miss what the user has installed on top of it.
if [ -e "${PYTHONUSERBASE-/nowhere}/pyvenv.cfg" ]; then
    for site in "$PYTHONUSERBASE"/lib/python3*/site-packages; do export PYTHONPATH="${PYTHONPATH:+$PYTHONPATH:}$site"; done
fi

# Prints how many processes the kernel has killed for lack of memory: in the container, or else on the machine.
count_kills() {
    sed -n 's/^oom_kill //p' /sys/fs/cgroup/memory.events /sys/fs/cgroup/memory/memory.oom_control "$@" 2>/dev/null | head -n 1
}

# A shell dies of the interrupt at once, while its program still saves. What ignores it would never end.
is_still_saving() {
    grep -l -s -a -F "ROCKYARD_RUN=$id" /proc/[0-9]*/environ | sed 's/environ$/status/' | xargs -r cat 2>/dev/null |
        grep -q '^SigIgn:.*[014589cd]$'
}

interrupted=''
trap interrupted=yes INT TERM
(
    trap '' INT TERM
    # The pause lets a command start that was cancelled on its way.
    while read -r signal; do sleep 0.2 && kill -s "$signal" 0; done
    kill -s KILL 0
) <&3 >/dev/null 2>&1 &
listener=$!
own_kills=$(count_kills) all_kills=$(count_kills /proc/vmstat)

(export ROCKYARD_RUN="$id" && exec "$@") 3<&-
status=$?
while [ -n "$interrupted" ] && is_still_saving; do sleep 0.2; done
kill -s KILL "$listener"

if [ "$status" -ne 0 ] && [ -z "$interrupted" ]; then
    if [ "$(count_kills)" != "$own_kills" ] || { [ "$status" -eq 137 ] && [ "$(count_kills /proc/vmstat)" != "$all_kills" ]; }; then
        echo "Rockyard: the kernel's OOM killer has ended a process of this run."
    fi
    [ -z "$names_rank" ] || echo "Rockyard: rank $NODE_RANK on $(uname -n) ended with status $status."
fi
exit "$status"
