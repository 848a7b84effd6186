# shellcheck shell=sh
# Goes before every script. Arguments: the marker that ends the login's greetings, and `terminal` on one.
# A login without a terminal often has a shorter PATH than the user knows.
PATH=$PATH:/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin:/snap/bin:/opt/rocm/bin:$HOME/bin:$HOME/.local/bin
[ -z "$2" ] || stty -echo
printf ' %s%s' $$ "$1"
if [ -z "$2" ]; then printf %s "$1" >&2; else read -r _ || exit; stty echo; fi
