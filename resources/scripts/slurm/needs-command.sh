# shellcheck shell=sh
[ $# -gt 0 ] || { echo 'Give the command after the name of this file.' >&2 && exit 2; }
