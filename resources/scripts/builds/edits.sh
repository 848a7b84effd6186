# shellcheck shell=sh
# What a user has done to the source in a container at a build's failure. It needs the function `engine`.

# file_of CONTAINER PATH: in base64, after a dot. One of over a megabyte is cut just past that. Status 2 says that it is
# no plain file.
file_of() {
    engine cp "$1:$2" - >"$scratch/file" </dev/null || return 1
    tar -t -v -f "$scratch/file" | head -n 1 | grep -q '^-' || return 2
    printf .
    tar -x -O -f "$scratch/file" | head -c 1000001 | base64 | tr -d '\n'
}

# Takes the source's files, and then the engine's list of changes. A build makes new files too, most of them in folders
# of their own.
pick_edits() {
    awk 'FILENAME == ARGV[1] { source[$0]; for (path = $0; sub(/\/[^\/]*$/, "", path);) folder[path]; next }
        { kind = $1; path = substr($0, 3) }
        path !~ /^\/src\// || path ~ /\/(\.git|__pycache__)(\/|$)/ { next }
        kind == "D" && path in folder { for (file in source) if (index(file, path "/") == 1) print "deleted", file }
        path in source { print kind == "D" ? "deleted" : "changed", path; next }
        kind == "C" && !(path in folder) { above = path; sub(/\/[^\/]*$/, "", above); if (above in folder) made[path] }
        { for (above = path; sub(/\/[^\/]*$/, "", above);) is_folder[above] }
        kind == "A" {
            for (top = above = path; sub(/\/[^\/]*$/, "", above) && !(above in folder) && above != "";) top = above
            new[path] = top; count[top]++
        }
        END {
            for (path in made) if (!(path in is_folder) && path !~ /\.([aod]|so|log)$/) other[path]
            for (path in new) if (!(path in is_folder) && path !~ /\.([aod]|so|log|sw.)$|~$/) {
                if (count[new[path]] <= 20 && shown++ < 50) print "new", path; else other[new[path]]
            }
            for (path in other) if (named++ < 20) print "other", path
        }' "$1" -
}

# print_edits CONTAINER: a line for each file, with its kind, its content before and now, and its path.
print_edits() (
    image=$(engine container inspect --format '{{.Image}}' "$1" 2>/dev/null) || exit 0
    original=$(engine create --label org.rockyard.reading --entrypoint true "$image") && scratch=$(mktemp -d) || exit
    trap 'engine rm --volumes "$original" >/dev/null; rm -rf "$scratch"' EXIT
    engine cp "$original:/tmp/rockyard-failure/sources" - | tar -x -O -f - >"$scratch/sources"
    engine diff "$1" >"$scratch/changes" && pick_edits "$scratch/sources" <"$scratch/changes" >"$scratch/edits" || exit
    echo container
    [ "$(wc -l <"$scratch/edits")" -le 250 ] || { echo tooMany && exit; }
    while read -r kind path; do
        before=. after=.
        case $kind in changed | deleted) before=$(file_of "$original" "$path") || exit ;; esac
        case $kind in changed | new) after=$(file_of "$1" "$path") || { [ $? -eq 2 ] && kind=other after=.; } || exit ;; esac
        printf '%s %s %s %s\n' "$kind" "$before" "$after" "${path#/src/}"
    done <"$scratch/edits"
)
