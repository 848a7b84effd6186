# shellcheck shell=sh
# A cluster's images, as archives in the shared home, where any node can load them. `archives` answers the few
# commands of an engine that only move bytes, so on a login node it takes the engine's place.
archive_folder=$HOME/.local/state/rockyard/images

archive_tag_file() {
    key=${1#localhost/}
    key=${key#docker.io/}
    key=${key#library/}
    case ${key##*/} in *:*) ;; *) key=$key:latest ;; esac
    echo "$archive_folder/tags/$(echo "$key" | tr / %)"
}

# Prints the id for a name or an id.
archive_id() {
    found=${1#sha256:}
    case $found in *[!0-9a-f]*) found=$(cat "$(archive_tag_file "$1")" 2>/dev/null) ;; esac
    [ -e "$archive_folder/$found.tar" ] || found=$(cat "$(archive_tag_file "$1")" 2>/dev/null)
    [ -e "$archive_folder/$found.tar" ] && echo "$found"
}

archive_load() (
    umask 077
    mkdir -p "$archive_folder/tags" && draft=$(mktemp "$archive_folder/draft.XXXXXX") || exit
    trap 'rm -f "$draft" "$draft.json"' EXIT
    trap 'exit 1' TERM HUP PIPE
    cat >"$draft" && manifest=$(tar -x -O -f "$draft" manifest.json) || exit
    tar -x -O -f "$draft" "$(echo "$manifest" | sed -n 's/.*"Config": *"\([^"]*\)".*/\1/p')" >"$draft.json" || exit
    # No engine sees it here, and some of its layers may have had to come from another archive.
    echo "$manifest" | tr -d ' \n' | sed 's/.*"Layers":\[\([^]]*\)\].*/\1/' | tr -d '"' | tr , '\n' | sort -u |
        xargs -r tar -t -f "$draft" >/dev/null || exit
    id=$(sha256sum <"$draft.json" | cut -c1-64)
    mv "$draft.json" "$archive_folder/$id.json" && mv "$draft" "$archive_folder/$id.tar" && echo "Loaded image: $id"
)

# An image that has lost its last name stays for a week, since a job may still be reading it.
archive_tag() {
    id=$(archive_id "$1") && file=$(archive_tag_file "$2") || return
    before=$(cat "$file" 2>/dev/null) && touch -c "$archive_folder/$before.json"
    echo "$id" >"$archive_folder/tags/.new$$" && mv "$archive_folder/tags/.new$$" "$file" || return
    find "$archive_folder/" -maxdepth 1 \( -name '*.json' -o -name 'draft.*' \) -mtime +6 | while read -r old; do
        old=${old%.json}
        grep -q -x -F "${old##*/}" "$archive_folder"/tags/* || rm -f "$old" "$old.json" "$old.tar" "$old.sif"
    done
}

archive_remove() {
    id=$(archive_id "$1") && rm "$(archive_tag_file "$1")" || return
    grep -q -s -x -F "$id" "$archive_folder"/tags/* || rm -f "$archive_folder/$id".*
}

archive_list() {
    for file in "$archive_folder"/tags/*; do
        [ -e "$file" ] || continue
        read -r id <"$file"
        bytes=$(stat -c %s "$archive_folder/$id.tar" 2>/dev/null) || continue
        name=$(echo "${file##*/}" | tr % /)
        made=$(grep -o '"created": *"[^"]*' "$archive_folder/$id.json" | head -n 1 | cut -d'"' -f4)
        case $* in
        *dangling=*) ;;
        *'}}|{{.Tag'*)
            bytes=$(stat -c %s "$archive_folder/$id".* | awk '{ sum += $1 } END { printf "%.0f", sum }')
            echo "$id|${name%:*}|${name##*:}|${bytes}B|$(date -d "${made:-@0}" '+%F %T %z')"
            ;;
        *label=*) ! grep -q -F '"org.rockyard.recipe"' "$archive_folder/$id.json" || echo "$id" ;;
        *--quiet*) echo "$id" ;;
        *) echo "$id|$name|${bytes}B|$(date -d "${made:-@0}" '+%F %T %z')" ;;
        esac
    done
}

# archive_layers ID...
archive_layers() {
    for id; do
        echo "$id $(tr -d ' \n' <"$archive_folder/$id.json" | sed 's/.*"diff_ids":\[\([^]]*\)\].*/\1/' | tr -d '"' | tr , ' ')"
    done
}

archives() {
    for last; do :; done
    case $1 in
    image)
        case ${4-} in '{{.Id}} {{range .RootFS'*) shift 4 && archive_layers "$@" && return ;; *RootFS*) return ;; esac
        id=$(archive_id "$last") || { echo "No such image: $last" >&2 && return 1; }
        printf '[{"Id":"%s","Size":%s,"Stored":%s}]\n' "$id" "$(stat -c %s "$archive_folder/$id.tar")" \
            "$(cat "$archive_folder/$id.json")"
        ;;
    images) archive_list "$@" ;;
    save) id=$(archive_id "$last") && cat "$archive_folder/$id.tar" ;;
    load) archive_load ;;
    tag) archive_tag "$2" "$3" ;;
    rmi) archive_remove "$2" ;;
    ps | system) ;;
    *) echo "This is a Slurm login node, where Rockyard runs no engine." >&2 && return 1 ;;
    esac
}
