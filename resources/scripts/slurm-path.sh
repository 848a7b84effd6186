# shellcheck shell=sh
# On clusters, programs are often on a PATH that only a login's profile sets.
find_in_profile() {
    command -v "$1" >/dev/null && return
    PATH=$PATH:$(echo 'printenv PATH; exit' | timeout 10 "${SHELL:-sh}" -l 2>/dev/null | grep /bin | tail -n 1)
    command -v "$1" >/dev/null
}
