# shellcheck shell=sh
# Loads an archive from standard input, through the decompressor $1 if that is set. The engine's command follows.
unpacker=$1
shift
[ -n "$unpacker" ] || exec "$@" load --quiet
$unpacker | "$@" load --quiet
