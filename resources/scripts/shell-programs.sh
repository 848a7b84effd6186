# shellcheck shell=sh
# Prints the name of each program that runs in the shell with the mark $1 in its environment.
marked=" $(grep -l -s -a -F "$1" /proc/[0-9]*/environ | cut -d/ -f3 | tr '\n' ' ')"
for pid in $marked; do
    parent=$(sed -n 's/^PPid:[[:space:]]*//p' "/proc/$pid/status")
    case $marked in *" $parent "*) cat "/proc/$pid/comm" ;; esac
done 2>/dev/null
exit 0
