# shellcheck shell=sh disable=SC2034
# What the scripts on a host's folder share. They run on a host or in a container, and need GNU's find and tar.
export LC_ALL=C
# HostFolder.cpp reads these: three fields for each file, with a NUL after each.
format='%y %m %s %T@ %C@ %i\0%p\0%l\0'

find_target() {
    case $1 in '' | \~ | \~/*) root=$HOME/${1#\~} ;; /*) root=$1 ;; *) root=$HOME/$1 ;; esac
}

# A name need not be text, so it is no argument.
read_name() {
    name=$(tr -d '\0' && echo .) && name=${name%.}
}

# enter_target PATH [MODE]: with a mode, a missing one is made.
enter_target() {
    find_target "$1"
    # shellcheck disable=SC2174
    [ -d "$root" ] || [ -z "${2-}" ] || mkdir -p -m "$2" "$root" || return
    cd -P "$root" && root=${PWD%/}
}

# A sync whose client has gone may still be at work. Some file systems have no such locks.
lock_target() {
    exec 9<.
    flock -w 60 9 2>/dev/null || true
}
