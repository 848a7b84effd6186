# shellcheck shell=sh disable=SC2016,SC2317,SC3040,SC3041,SC3044,SC3045,SC3047
# rockyard-sh [--lines] TEXT...: runs a user's commands, and fails with the first that fails, also inside a pipe.
# Each text must end in success. With --lines, so must each of its lines. Our names all start with rockyard_, since the
# commands run in this very shell.

# Debian 12's sh can't see a failure inside a pipe. Where bash takes its place, echo treats backslashes as before.
# shellcheck disable=SC2028,SC2116
if [ -z "${ROCKYARD_SH-}" ] && command -v bash >/dev/null; then
    if [ "$(echo '\t')" = '\t' ]; then escapes=+O; else escapes=-O; fi
    ROCKYARD_SH=bash exec bash "$escapes" xpg_echo "$0" "$@"
fi
rockyard_shell=${ROCKYARD_SH:-sh} rockyard_count=0 rockyard_excused='' rockyard_line=''
unset ROCKYARD_SH

# The shell itself is asked how a text is built, by whether it still takes that text with something put in.
rockyard_parses() {
    "$rockyard_shell" -n -c -- "$1" 2>/dev/null
}

# rockyard_writing READER: starts a stage that writes to a pipe. It has not failed if its reader had seen enough.
rockyard_writing() {
    rockyard_status=$? rockyard_reader=${1##*/}
    trap 'exit 141' PIPE
    trap 'rockyard_was_cut_off $? && exit 0' EXIT
    return "$rockyard_status"
}

# Python and others catch the signal, and end with a status of their own. A pipe without a reader reads as ready.
rockyard_was_cut_off() {
    case $1:$rockyard_reader in
    0:* | 141:*) return 0 ;;
    12[67]:*) return 1 ;;
    *:head | *:*grep | *:sed | *:*awk) ;;
    *) return 1 ;;
    esac
    for _ in 1 2 3 4 5; do
        # shellcheck disable=SC2162
        ! read -t 0 <&1 || return 0
        sleep 0.05
    done
    return 1
}

# Moves the stage at the end of rockyard_head to rockyard_stage. It is the shortest end that fits both kinds of bracket.
rockyard_take_stage() {
    rockyard_stage=''
    while [ -n "$rockyard_head" ]; do
        rockyard_word=${rockyard_head##*[[:space:];\&|(]}
        [ -n "$rockyard_word" ] || rockyard_word=${rockyard_head#"${rockyard_head%?}"}
        rockyard_head=${rockyard_head%"$rockyard_word"} rockyard_stage=$rockyard_word$rockyard_stage
        if rockyard_parses "$rockyard_head ( $rockyard_stage )|$rockyard_rest" &&
            rockyard_parses "$rockyard_head { $rockyard_stage; }|$rockyard_rest"; then
            return 0
        fi
    done
    return 1
}

# Puts rockyard_writing into each stage of rockyard_text that writes to a pipe.
rockyard_mark_writers() {
    rockyard_rest=$rockyard_text rockyard_text=''
    while [ "${rockyard_rest#*|}" != "$rockyard_rest" ]; do
        rockyard_head=$rockyard_text${rockyard_rest%%|*} rockyard_rest=${rockyard_rest#*|}
        rockyard_text="$rockyard_head|"
        case $rockyard_head in *'|') continue ;; esac
        case $rockyard_rest in '|'*) continue ;; esac
        # Only a real pipe refuses a semicolon and takes another stage.
        if ! rockyard_parses "$rockyard_text;$rockyard_rest" && rockyard_parses "$rockyard_text{ :; }|$rockyard_rest" &&
            rockyard_take_stage; then
            rockyard_word=${rockyard_rest#"${rockyard_rest%%[[:alnum:]]*}"}
            rockyard_text="$rockyard_head { rockyard_writing /${rockyard_word%%[![:alnum:]/]*} && :; $rockyard_stage; }|"
        fi
    done
    rockyard_text=$rockyard_text$rockyard_rest
}

rockyard_add() {
    rockyard_text=$1 rockyard_count=$((rockyard_count + 1))
    [ "$rockyard_shell" != bash ] || rockyard_mark_writers
    eval "rockyard_text$rockyard_count=\$rockyard_text rockyard_line$rockyard_count=\$1"
}

# A command may take several lines.
rockyard_add_lines() {
    rockyard_lines="$1
" rockyard_open=''
    while [ -n "$rockyard_lines" ]; do
        rockyard_open="$rockyard_open${rockyard_lines%%
*}
" rockyard_lines=${rockyard_lines#*
}
        if [ -z "$rockyard_lines" ] || rockyard_parses "{ :
$rockyard_open}"; then
            rockyard_add "$rockyard_open"
            rockyard_open=''
        fi
    done
}

# Before version 5.2, bash does not look inside $(...) until it runs, so the writers there are unmarked.
rockyard_excuse_once() {
    case $-:$1 in *e*:141) set +e && rockyard_excused=yes ;; *) return 1 ;; esac
}

if [ "$1" = --lines ]; then
    rockyard_add_lines "$2"
    [ "$rockyard_count" -eq 1 ] || trap '[ $? -eq 0 ] || printf "This line failed: %s" "$rockyard_line" >&2' EXIT
else
    for rockyard_each; do rockyard_add "$rockyard_each"; done
fi
set --
if [ "$rockyard_shell" = bash ]; then
    # shellcheck disable=SC2089
    rockyard_resume='set -e; trap - DEBUG; [ "$BASH_COMMAND" = "rockyard_status=\$?" ] || rockyard_excused='
    # shellcheck disable=SC2090
    trap '! rockyard_excuse_once $? || trap "$rockyard_resume" DEBUG' ERR
    set -o pipefail
    shopt -s inherit_errexit 2>/dev/null
fi

set -e
rockyard_number=0
while [ $((rockyard_number += 1)) -le "$rockyard_count" ]; do
    eval "rockyard_text=\$rockyard_text$rockyard_number rockyard_line=\$rockyard_line$rockyard_number"
    eval "$rockyard_text

rockyard_status=\$?"
    # shellcheck disable=SC2154
    [ "$rockyard_status" = 0 ] || [ -n "$rockyard_excused" ] || exit "$rockyard_status"
    rockyard_excused=''
done
