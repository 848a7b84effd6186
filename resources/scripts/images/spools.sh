# shellcheck shell=sh disable=SC2174
# An engine forgets all of a load that is cut, so what arrives is also kept in a file, until the image is whole.
shared_spools=/var/tmp/rockyard-copies-$(id -u)
home_spools=$HOME/.local/state/rockyard/copies

is_own_folder() {
    [ "$(stat -c '%u %F' "$1" 2>/dev/null)" = "$(id -u) directory" ]
}

# find_spools EXPRESSION...
find_spools() {
    for each in "$shared_spools" "$home_spools"; do
        ! is_own_folder "$each" || find "$each" -mindepth 1 -maxdepth 1 "$@"
    done
}

# spools_with_room BYTES: prints a folder that has room for those, and for the engine's two copies of them.
spools_with_room() {
    for each in "$shared_spools" "$home_spools"; do
        mkdir -p -m 700 "$each" 2>/dev/null
        is_own_folder "$each" && [ "$(df -k -P "$each" | awk 'END { print $4 }')" -gt $(($1 * 3 / 1024 + 100000)) ] &&
            echo "$each" && return
    done
}
