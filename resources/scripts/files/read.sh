# shellcheck shell=sh disable=SC2154
# requires: files/target
# Prints $3 bytes of the file of standard input, in the folder $1, after its first $2. With a fourth argument, only their checksum.
enter_target "$1" && read_name && [ -r "$name" ] || exit
tail -c "+$(($2 + 1))" "$name" | head -c "$3" | if [ $# -gt 3 ]; then sha256sum; else cat; fi
