# shellcheck shell=sh
# For git's credential.helper. A secret is USER:TOKEN, or a token alone, which GitHub and GitLab take under any name.
log_in() { case $1 in *:*) ;; *) set -- "x-access-token:$1" ;; esac; printf "username=%s\npassword=%s\n" "${1%%:*}" "${1#*:}"; }
