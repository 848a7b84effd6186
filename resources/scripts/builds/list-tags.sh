# shellcheck shell=sh disable=SC2154
# requires: builds/proxies builds/registry-get
# Prints the pages of the repository's tags.
next=$repository/tags/list
while [ -n "$next" ]; do
    page=$(get --fail --include --url "$next") || exit
    printf '%s\n' "$page" | sed -n '/^{/,$p'
    next=$(printf '%s\n' "$page" | sed -n "s|^[Ll]ink: *<[^?>]*\(?[^>]*\)>.*|$repository/tags/list\1|p")
done
