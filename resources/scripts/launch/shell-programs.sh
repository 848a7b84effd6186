# shellcheck shell=sh
# Prints the name of each program on the terminal of the shell that has the mark $1 in its environment.

# terminal_of FOLDER_IN_PROC: every container numbers its terminals anew, so the session tells them apart.
terminal_of() {
    read -r status <"$1/stat" || return
    # shellcheck disable=SC2086
    set -- ${status##*) }
    terminal=$4:$5
}

ours=
for marked in $(grep -l -s -z -x -F "$1" /proc/[0-9]*/environ | tr '\n' ' '); do
    terminal_of "${marked%/*}" && [ "${terminal#*:}" != 0 ] && ours=$terminal && break
done 2>/dev/null
for process in /proc/[0-9]*; do
    terminal_of "$process" && [ "$terminal" = "$ours" ] && cat "$process/comm"
done 2>/dev/null | grep -v -x -E '(ba|da|z|fi|tc|c|k)?sh'
exit 0
