# shellcheck shell=sh
# A container's variables on their way to it. Every user of a host can read an argument list, so they travel in
# ROCKYARD_VARIABLES, as quoted assignments, and reach an engine through a pipe.

# take_variables FILE: from where launch/stage-variables.sh left them, if there are any.
take_variables() {
    [ -n "$1" ] || return 0
    ROCKYARD_VARIABLES=$(cat "$1") && rm -f "$1" && export ROCKYARD_VARIABLES
}

# open_variables [sudo]: sets `variable_flags` for the engine's `run`, and opens descriptor 7 for it.
open_variables() {
    variable_flags='' through=${1-} lines=''
    [ -n "${ROCKYARD_VARIABLES-}" ] || return 0
    eval "set -- $ROCKYARD_VARIABLES"
    unset ROCKYARD_VARIABLES
    for assignment; do
        if [ "$(printf %s "$assignment" | tr -d '\r\n' | head -c 60000)" = "$assignment" ]; then
            lines="$lines$assignment
"
        elif [ "$through" = sudo ]; then
            echo "${assignment%%=*} is long or has several lines, and can't pass through sudo. Mount it as a file." >&2
            return 125
        else
            # A file of variables has one short line for each.
            export "${assignment?}"
            variable_flags="$variable_flags --env=${assignment%%=*}"
        fi
    done
    exec 7<<TEXT
$lines
TEXT
    pipe=/dev/fd/7
    if [ "$through" = sudo ]; then
        # sudo closes the descriptor, but root may open another process's.
        sleep 60 >/dev/null 2>&1 &
        pipe=/proc/$!/fd/7
    fi
    variable_flags="$variable_flags --env-file=$pipe"
}
