# shellcheck shell=sh
# Prints the first problem, and its path. Arguments: the workspace, which may be empty, then all that is to be mounted.
workspace=$1
shift
for path; do
    [ "$path" != "$workspace" ] || continue
    if [ ! -e "$path" ]; then
        printf 'missing %s\n' "$path"
        exit 1
    elif [ ! -r "$path" ] || { [ -d "$path" ] && [ ! -x "$path" ]; }; then
        printf 'closed %s\n' "$path"
        exit 1
    fi
done
[ -z "$workspace" ] || { mkdir -p -- "$workspace" && [ -w "$workspace" ] && [ -x "$workspace" ]; }
