# shellcheck shell=sh disable=SC2154,SC2317,SC2015
# requires: files/target
# Takes an archive of new/PATH for each file and then `plan`, which calls the functions below. Nothing changes until all
# has arrived, and then only by renaming. A call that has done all its work prints its number.
# Arguments: the folder, and the sync's id.
enter_target "$1" || exit
stage=$(mktemp -d "$root/.rockyard-$2.XXXXXX") || exit
trap 'rm -rf "$stage"' EXIT
trap 'exit 1' HUP TERM PIPE
said=$(tar -x -m -f - --no-same-owner --no-same-permissions -C "$stage" 2>&1) || { printf '%s\n' "$said" | head -n 3 >&2 && exit 1; }
trap '' HUP TERM PIPE
lock_target
[ -f "$stage/plan" ] || exit

# Not through a link, which might lead anywhere.
enter() {
    cd -P "$root/$1" 2>/dev/null && [ "${PWD%/}" = "$root${1:+/$1}" ]
}

matches() {
    printf '%s\n' "$1" | sha256sum --status -c 2>/dev/null
}

# confirm NUMBER [NAME]...: describes the files, unless someone has already written to them.
confirm() {
    printf '>\0%s\0\0' "$1"
    shift
    [ $# -eq 0 ] || find "$@" ! -type d ! -newer "$stage/mark" -printf "$format"
}

# were_unchanged CHECKSUMS MV_OPTION NAME...: whoever wrote to one as it was taken away gets it back.
were_unchanged() {
    (cd "$old" && matches "$1") && return
    sums=$1 option=$2
    shift 2
    printf '%s\n' "$sums" | while IFS= read -r sum; do
        (cd "$old" && matches "$sum") || mv "$option" -T "$old/$1" "$1" 2>/dev/null
        shift
    done
    return 1
}

# Each takes NUMBER FOLDER CHECKSUMS NAME...
remove() {
    number=$1 old=$stage/old$1 sums=$3
    enter "$2" && matches "$sums" && mkdir "$old" && shift 3 || return
    mv -t "$old" "$@"
    were_unchanged "$sums" -n "$@" && confirm "$number"
}

# In place of a checksum it has the link's text.
remove_link() {
    enter "$2" && [ "$(readlink "$4" && echo .)" = "$3
." ] && rm "$4" && confirm "$1"
}

prune() {
    enter "$2" && shift 3 && rmdir "$@" 2>/dev/null
}

replace() {
    number=$1 old=$stage/old$1 new=$stage/new/$2 sums=$3
    enter "$2" && matches "$sums" && mkdir "$old" && shift 3 || return
    # Newer than all that make has made of the old ones.
    (cd "$new" && touch -c "$@") && : >"$stage/mark" || return
    cp -P -l -t "$old" "$@" 2>/dev/null || cp -P -p -n -t "$old" "$@" || return
    (here=$PWD && cd "$new" && exec mv -f -t "$here" "$@")
    moved=$?
    were_unchanged "$sums" -f "$@" && [ "$moved" -eq 0 ] && confirm "$number" "$@"
}

create() {
    number=$1 new=$stage/new/$2
    enter "$2" && shift 3 && : >"$stage/mark" || return
    (here=$PWD && cd "$new" && exec mv -n -t "$here" "$@")
    for name; do
        [ ! -e "$new/$name" ] && [ ! -L "$new/$name" ] || return
    done
    confirm "$number" "$@"
}

# It changed while it was read.
discard() {
    rm -f "$stage/new/$2/$4"
}

# shellcheck source=/dev/null
. "$stage/plan"
exit 0
