# shellcheck shell=sh disable=SC2154
# Frozen copies share their files through hard links, so a run works in a copy of its own.

copy_code() {
    [ -z "$code" ] || { mkdir -p "$folder/work" && cp -R -P -u --preserve=timestamps --reflink=auto "$code/code/." "$folder/work" && chmod 700 "$folder/work"; }
}

list_files() {
    (cd "$1" && find . ! -type d -printf '%s %T@ %p\0')
}

# Leaves only what the run has written there.
drop_unchanged_code() {
    [ -n "$code" ] && [ -d "$folder/work" ] || return 0
    { list_files "$code/code" && list_files "$folder/work"; } | sort -z | uniq -z -d | cut -z -d ' ' -f 3- |
        (cd "$folder/work" && xargs -0 -r rm -f)
    find "$folder/work" -depth \( -path '*/__pycache__/*.pyc' -o -type d -empty \) -delete
    [ ! -d "$folder/work" ] || echo "filesBesideCode $(find "$folder/work" ! -type d -printf . | wc -c)" >>results
} 2>/dev/null
