# shellcheck shell=sh
# git-mirrors (MIRROR START)...: git takes each mirror for the URLs with that start.
printf '[url "%s"]\ninsteadOf = %s\n' "$@" >>/etc/gitconfig
