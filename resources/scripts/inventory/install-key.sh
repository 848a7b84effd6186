# shellcheck shell=sh
# Adds a public key to authorized_keys, unless it is there. Arguments: its base64, and its whole line.
set -e
umask 077
file=$HOME/.ssh/authorized_keys
mkdir -p "$HOME/.ssh"
: >>"$file"
if ! grep -v '^[[:space:]]*#' "$file" | grep -q -F -e "$1"; then
    # Without a line end, the last key and the new one would spoil each other.
    [ -z "$(tail -c 1 "$file")" ] || echo >>"$file"
    printf '%s\n' "$2" >>"$file"
fi
if command -v restorecon >/dev/null; then restorecon -F "$HOME/.ssh" "$file" || true; fi
