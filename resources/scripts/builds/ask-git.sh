# shellcheck shell=sh disable=SC2154
# Stands before a script that asks repositories. `git_login` has the text of recipes/git-login.sh, `setting` the name of
# git's credential setting, and `secret` its value.
export GIT_TERMINAL_PROMPT=0 GIT_HTTP_LOW_SPEED_LIMIT=1 GIT_HTTP_LOW_SPEED_TIME=30
helper="!$git_login log_in \"\$ROCKYARD_SECRET\""
scratch=$(mktemp -d) || exit
trap 'rm -rf "$scratch"' EXIT

# The empty helper keeps the user's own from storing the secret.
ask_git() {
    ROCKYARD_SECRET=$secret git ${setting:+-c credential.helper= -c "$setting=$helper"} "$@"
}
