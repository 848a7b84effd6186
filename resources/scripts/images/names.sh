# shellcheck shell=sh disable=SC2154
# requires: jobs/folder images/steadily
# Whose an image's name is, on an engine that others may share. It needs the function `engine`.

# Each line has an image's id, and a name that this user gave it.
own_names=${jobs%/*}/.names

short_name() {
    echo "$1" | sed -E 's,^(localhost/|docker\.io/(library/)?),,; s/:latest$//'
}

# Prints the id of the image that has the name $1.
holder_of() {
    steadily engine image inspect --format '{{.Id}}' "$1" 2>/dev/null | grep -o -E '[0-9a-f]{64}' | head -n 1
}

# is_own_name ID NAME. Of an image without any line, only its builder is on record.
is_own_name() {
    grep -q -s -x -F "$1 $(short_name "$2")" "$own_names" ||
        { grep -q -s -x "$1" "$own_images" && ! grep -q -s "^$1 " "$own_names"; }
}

# is_free_or_own NAME [ID_THAT_IS_TO_GET_IT]
is_free_or_own() {
    holder=$(holder_of "$1")
    [ -z "$holder" ] || [ "$holder" = "${2-}" ] || is_own_name "$holder" "$1"
}

put_name() {
    engine tag "$1" "$2" || return
    line="$1 $(short_name "$2")"
    grep -q -s -x -F "$line" "$own_names" || { mkdir -p "${own_names%/*}" && echo "$line" >>"$own_names"; }
}

# give_name ID NAME. The image that loses the name gets another, so that nobody takes it for rubbish.
give_name() {
    displaced=$(holder_of "$2")
    case ${2##*/} in *:latest) previous=${2%:*}:previous ;; *:*) previous=$2-previous ;; *) previous=$2:previous ;; esac
    if [ -z "$displaced" ] || [ "$displaced" = "$1" ]; then
        :
    elif ! is_own_name "$displaced" "$2"; then
        engine tag "$displaced" "${previous%previous}replaced-$(echo "$displaced" | cut -c1-12)"
    elif is_free_or_own "$previous"; then
        put_name "$displaced" "$previous"
    fi
    put_name "$1" "$2"
}
