# shellcheck shell=sh
# A cluster's images, as archives in the shared home, where any node can load them. `shelf` answers the few commands of
# an engine that only move bytes, so on a login node it takes the engine's place.
shelf_folder=$HOME/.local/state/rockyard/images

shelf_tag_file() {
    key=${1#localhost/}
    key=${key#docker.io/}
    key=${key#library/}
    case ${key##*/} in *:*) ;; *) key=$key:latest ;; esac
    echo "$shelf_folder/tags/$(echo "$key" | tr / %)"
}

# Prints the id for a name or an id.
shelf_id() {
    found=${1#sha256:}
    case $found in *[!0-9a-f]*) found=$(cat "$(shelf_tag_file "$1")" 2>/dev/null) ;; esac
    [ -e "$shelf_folder/$found.tar" ] || found=$(cat "$(shelf_tag_file "$1")" 2>/dev/null)
    [ -e "$shelf_folder/$found.tar" ] && echo "$found"
}

shelf_load() (
    umask 077
    mkdir -p "$shelf_folder/tags" && draft=$(mktemp "$shelf_folder/draft.XXXXXX") || exit
    trap 'rm -f "$draft" "$draft.json"' EXIT
    trap 'exit 1' TERM HUP PIPE
    cat >"$draft" && manifest=$(tar -x -O -f "$draft" manifest.json) || exit
    tar -x -O -f "$draft" "$(echo "$manifest" | sed -n 's/.*"Config": *"\([^"]*\)".*/\1/p')" >"$draft.json" || exit
    id=$(sha256sum <"$draft.json" | cut -c1-64)
    mv "$draft.json" "$shelf_folder/$id.json" && mv "$draft" "$shelf_folder/$id.tar" && echo "Loaded image: $id"
)

# An image that has lost its last name stays for a week, since a job may still be reading it.
shelf_tag() {
    id=$(shelf_id "$1") && file=$(shelf_tag_file "$2") || return
    before=$(cat "$file" 2>/dev/null) && touch -c "$shelf_folder/$before.json"
    echo "$id" >"$shelf_folder/tags/.new$$" && mv "$shelf_folder/tags/.new$$" "$file" || return
    find "$shelf_folder/" -maxdepth 1 \( -name '*.json' -o -name 'draft.*' \) -mtime +6 | while read -r old; do
        old=${old%.json}
        grep -q -x -F "${old##*/}" "$shelf_folder"/tags/* || rm -f "$old" "$old.json" "$old.tar" "$old.sif"
    done
}

shelf_remove() {
    id=$(shelf_id "$1") && rm "$(shelf_tag_file "$1")" || return
    grep -q -s -x -F "$id" "$shelf_folder"/tags/* || rm -f "$shelf_folder/$id".*
}

shelf_list() {
    for file in "$shelf_folder"/tags/*; do
        [ -e "$file" ] || continue
        read -r id <"$file"
        bytes=$(stat -c %s "$shelf_folder/$id.tar" 2>/dev/null) || continue
        name=$(echo "${file##*/}" | tr % /)
        case $* in
        *CreatedSince*) echo "$id|${name%:*}|${name##*:}|${bytes}B|on $(date -r "$shelf_folder/$id.tar" +%F)" ;;
        *label=*) ! grep -q -F '"org.rockyard.recipe"' "$shelf_folder/$id.json" || echo "$id" ;;
        *) echo "$id|$name|${bytes}B|$(date -r "$shelf_folder/$id.tar" '+%F %T %z')" ;;
        esac
    done
}

shelf() {
    for last; do :; done
    case $1 in
    image)
        id=$(shelf_id "$last") || { echo "No such image: $last" >&2 && return 1; }
        printf '[{"Id":"%s","Size":%s,"Stored":%s}]\n' "$id" "$(stat -c %s "$shelf_folder/$id.tar")" \
            "$(cat "$shelf_folder/$id.json")"
        ;;
    images) shelf_list "$@" ;;
    save) id=$(shelf_id "$last") && cat "$shelf_folder/$id.tar" ;;
    load) shelf_load ;;
    tag) shelf_tag "$2" "$3" ;;
    rmi) shelf_remove "$2" ;;
    ps) ;;
    *) echo "This is a Slurm login node, where Rockyard runs no engine." >&2 && return 1 ;;
    esac
}
