# shellcheck shell=sh
# requires: files/target
# Prints $4 bytes of the file $2 of the folder $1, after its first $3. With a fifth argument, only their checksum.
enter_target "$1" && [ -r "./$2" ] || exit
tail -c "+$(($3 + 1))" "./$2" | head -c "$4" | if [ $# -gt 4 ]; then sha256sum; else cat; fi
