# shellcheck shell=sh
# use-secret SETTING SECRET: git's credential helper of that name answers with the secret.
git config --global "$1" "!. /opt/rockyard/lib/git-login.sh; log_in \"\$(cat /run/secrets/$2)\""
