# shellcheck shell=sh
# A terminal closes with its command, and would take an error with it.
"$@" || { printf '\nPress Enter to close. ' && read -r _; }
