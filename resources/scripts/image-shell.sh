# shellcheck shell=sh disable=SC2016,SC2317,SC3040,SC3044,SC3047,SC3028,SC3041,SC3054,SC2089,SC2090
# rockyard-sh [--lines] TEXT...: runs a user's commands, and fails with the first that fails, also inside a pipe.
# Each text must end in success. With --lines, so must each of its lines.

# Debian 12's sh can't see a failure inside a pipe. Where it stood for sh, bash keeps that one's echo.
# shellcheck disable=SC2028,SC2116
if [ -z "${ROCKYARD_SH-}" ] && command -v bash >/dev/null; then
    if [ "$(echo '\t')" = '\t' ]; then escapes=+O; else escapes=-O; fi
    ROCKYARD_SH=bash exec bash "$escapes" xpg_echo "$0" "$@"
fi
rockyard_shell=${ROCKYARD_SH:-sh} rockyard_count=0 rockyard_excused=''
unset ROCKYARD_SH

rockyard_add() {
    rockyard_count=$((rockyard_count + 1))
    eval "rockyard_text$rockyard_count=\$1"
}

# A command may take several lines, and the shell knows best where it ends.
rockyard_add_lines() {
    rockyard_rest="$1
" rockyard_open=''
    while [ -n "$rockyard_rest" ]; do
        rockyard_open="$rockyard_open${rockyard_rest%%
*}
" rockyard_rest=${rockyard_rest#*
}
        if [ -z "$rockyard_rest" ] || "$rockyard_shell" -n -c "{ :
$rockyard_open}" 2>/dev/null; then
            rockyard_add "$rockyard_open"
            rockyard_open=''
        fi
    done
}

# A reader that has seen enough goes on reading for a while, so that its writer can end with its own status. One that
# outlasts that is cut off, and whatever it makes of that is no failure.
rockyard_read_out() {
    for rockyard_word; do
        case $rockyard_word in -*[rR]*) ;; *) [ -f "$rockyard_word" ] || continue ;; esac
        command "$@"
        return
    done
    [ ! -e "$rockyard_cut" ] || rm -f "$rockyard_cut"
    command "$@" || return
    [ -p /dev/stdin ] || return 0
    timeout 10 sh -c '[ "$(head -c 16000000 | wc -c)" -lt 16000000 ]' 2>/dev/null || : >"$rockyard_cut"
}

rockyard_write_on() {
    command "$@" || { rockyard_status=$? && return $((rockyard_status == 141 ? 0 : rockyard_status)); }
}

# rockyard_excuse STATUS STATUS_OF_THE_READER COMMAND: lets one failure pass, if a closed pipe caused it.
rockyard_excuse() {
    case $- in *e*) ;; *) return 0 ;; esac
    if [ "$1" != 141 ]; then
        case $2:$3 in 0:head* | 0:grep*) [ -e "$rockyard_cut" ] || return 0 ;; *) return 0 ;; esac
    fi
    set +e
    rockyard_excused=yes
}

if [ "$1" = --lines ]; then
    rockyard_add_lines "$2"
else
    for rockyard_word; do rockyard_add "$rockyard_word"; done
fi
set --
if [ "$rockyard_shell" = bash ]; then
    rockyard_cut=/dev/shm/rockyard-cut.$$
    head() { rockyard_read_out head "$@"; }
    grep() { rockyard_read_out grep "$@"; }
    # These may never end, and what follows `yes | x &&` must run.
    yes() { rockyard_write_on yes "$@"; }
    cat() { rockyard_write_on cat "$@"; }
    tr() { rockyard_write_on tr "$@"; }
    rockyard_resume='set -e; trap - DEBUG; [ "$BASH_COMMAND" = "rockyard_status=\$?" ] || rockyard_excused='
    trap 'rockyard_excuse $? "${PIPESTATUS[*]: -1}" "$BASH_COMMAND"; [ -z "$rockyard_excused" ] || trap "$rockyard_resume" DEBUG' ERR
    set -E -o pipefail
    shopt -s inherit_errexit 2>/dev/null
fi

set -e
rockyard_number=0
while [ $((rockyard_number += 1)) -le "$rockyard_count" ]; do
    eval "rockyard_text=\$rockyard_text$rockyard_number"
    # shellcheck disable=SC2154
    eval "$rockyard_text

rockyard_status=\$?"
    [ "$rockyard_status" = 0 ] || [ -n "$rockyard_excused" ] || exit "$rockyard_status"
    rockyard_excused=''
done
