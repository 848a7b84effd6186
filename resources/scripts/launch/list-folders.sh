# shellcheck shell=sh
# Prints the whole path of the folder $1, whether it is writable, and up to $2 of its folders, with a NUL after each.
case $1 in
'' | \~ | \~/*) cd -- "$HOME/${1#\~}" ;;
*) cd && cd -- "$1" ;;
esac || exit
[ -r . ] || exit
printf '%s\0' "$PWD" "$([ -w . ] && echo writable || echo read-only)"
left=$2
for name in */ .[!.]*/; do
    [ -d "$name" ] || continue
    printf '%s\0' "${name%/}"
    [ $((left -= 1)) -gt 0 ] || break
done
