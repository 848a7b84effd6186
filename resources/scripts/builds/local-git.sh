# shellcheck shell=sh disable=SC2089,SC2090
# Stands before a script that runs git on the user's computer. Nobody is there to answer a question of ssh's.
unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE
export GIT_TERMINAL_PROMPT=0
if [ -z "${GIT_SSH-}" ]; then
    GIT_SSH_COMMAND="${GIT_SSH_COMMAND:-$(git -C / config core.sshCommand || echo ssh)} -o BatchMode=yes -o ConnectTimeout=30"
    if [ -n "${ROCKYARD_SSH_CONFIG-}" ]; then
        case $ROCKYARD_SSH_CONFIG in /*) ;; *) ROCKYARD_SSH_CONFIG=$PWD/$ROCKYARD_SSH_CONFIG ;; esac
        GIT_SSH_COMMAND="$GIT_SSH_COMMAND -F \"\$ROCKYARD_SSH_CONFIG\""
    fi
    export GIT_SSH_COMMAND
fi
