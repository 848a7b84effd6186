# shellcheck shell=sh disable=SC2154
# Whose an image's name is, on an engine that others may share. Follows jobs.sh, and needs the function `engine`.
# Each name is in its shortest form.

# Each line has an image's id, and a name that this user gave it.
own_names=${jobs%/*}/.names

# Prints the id of the image that has the name $1.
holder_of() {
    engine image inspect --format '{{.Id}}' "$1" 2>/dev/null | grep -o -E '[0-9a-f]{64}' | head -n 1
}

# is_own_name ID NAME. Of an image without any line, only its builder is on record.
is_own_name() {
    grep -q -s -x -F "$1 $2" "$own_names" || { grep -q -s -x "$1" "$own_images" && ! grep -q -s "^$1 " "$own_names"; }
}

is_free_or_own() {
    holder=$(holder_of "$1")
    [ -z "$holder" ] || is_own_name "$holder" "$1"
}

put_name() {
    engine tag "$1" "$2" || return
    grep -q -s -x -F "$1 $2" "$own_names" || { mkdir -p "${own_names%/*}" && echo "$1 $2" >>"$own_names"; }
}

# give_name ID NAME. An image of the user's that loses the name stays, as NAME-previous.
give_name() {
    displaced=$(holder_of "$2")
    case ${2##*/} in *:*) previous=$2-previous ;; *) previous=$2:previous ;; esac
    if [ -n "$displaced" ] && [ "$displaced" != "$1" ] && is_own_name "$displaced" "$2" && is_free_or_own "$previous"; then
        put_name "$displaced" "$previous"
    fi
    put_name "$1" "$2"
}
