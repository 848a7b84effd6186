# shellcheck shell=sh
# Runs as root inside a container. Prints the name of each program at work, which leaves out what keeps the container
# alive and the shells that only wait. With an argument, it interrupts them, and gives them that many seconds to end.

# Sets `programs` to their process ids. Only the shell's own commands are used, so that none of ours is among them.
find_programs() {
    programs=
    for process in /proc/[0-9]*; do
        pid=${process#/proc/} words=
        case $pid in 1 | "$$") continue ;; esac
        # This drops the zero bytes between the words. A process that has ended has none.
        { read -r words <"$process/cmdline"; } 2>/dev/null
        case $words in '' | sleepinfinity | */sleepinfinity | bash | -bash | sh | zsh | fish | /bin/bash | /bin/sh) ;;
        python3*'"rockyard-relay"' | perl*'"rockyard-relay";') ;;
        *) programs="$programs $pid" ;;
        esac
    done
}

# What a script starts in the background ignores Ctrl-C.
ignores_interrupts() {
    while read -r key mask; do
        case $key$mask in SigIgn:*[2367abef]) return 0 ;; esac
    done <"/proc/$1/status"
    return 1
} 2>/dev/null

find_programs
for pid in $programs; do
    { read -r name <"/proc/$pid/comm" && printf '%s\n' "$name"; } 2>/dev/null
    if [ $# -eq 0 ]; then continue; elif ignores_interrupts "$pid"; then kill -TERM "$pid"; else kill -INT "$pid"; fi
done 2>/dev/null
left=$((${1:-0} * 5))
while [ -n "$programs" ] && [ $((left -= 1)) -ge 0 ]; do
    sleep 0.2
    find_programs
done
exit 0
