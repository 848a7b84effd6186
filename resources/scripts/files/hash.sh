# shellcheck shell=sh
# requires: files/target
# Prints the checksum of each path of standard input that can be read, in the folder $1.
enter_target "$1" || exit
xargs -0 sha256sum 2>/dev/null
exit 0
