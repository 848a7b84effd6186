# shellcheck shell=sh
# holder_lives PID.START.BOOT: a process id alone can be reused; with its start time and the boot it can't. This starts
# no process, since it is asked again and again.
read -r this_boot </proc/sys/kernel/random/boot_id
holder_lives() {
    case $1 in *[!0-9a-f.-]* | [!0-9]*) return 1 ;; *".$this_boot") ;; *) return 1 ;; esac
    { read -r process_facts <"/proc/${1%%.*}/stat"; } 2>/dev/null || return 1
    # shellcheck disable=SC2086
    set -- "$1" ${process_facts##*") "}
    [ "$2" != Z ] && [ "${1%.*}" = "${1%%.*}.${21}" ]
}
