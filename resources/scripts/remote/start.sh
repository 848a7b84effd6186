# shellcheck shell=sh
# Goes before every script. Arguments: the marker that ends the login's greetings, and `terminal` on one.
# A login without a terminal often has a shorter PATH than the user knows.
PATH=$PATH:/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin:/snap/bin:/opt/rocm/bin:$HOME/bin:$HOME/.local/bin
hand_over() {
    stty -echo
    printf %s "$1"
    read -r _ || exit
    stty echo
}
if [ -n "$2" ]; then hand_over " $$$1"; else printf ' %s%s' $$ "$1" && printf %s "$1" >&2; fi
