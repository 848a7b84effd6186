# shellcheck shell=sh
# seed_cache FROM TO: gives a cache what the image had in its own. Large files are linked, and those that programs
# write in place are copied.
seed_cache() (
    mkdir -p "$2" && [ -n "$(ls -A "$1")" ] && cd "$1" || exit 0
    find "$2" -lname "$1/./*" -xtype l -delete
    find . ! -type d \( -size -1024k -o -name '*.u*db' \) -exec cp -P -u --parents -t "$2" {} +
    cp -R -s -n "$1/." "$2" || true
) 2>/dev/null
