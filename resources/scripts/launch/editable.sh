# shellcheck shell=sh
# Runs inside a container, as its user. Gives the workspace $1 the checkout of the component $2 unless it has one, and
# has Python use that. Exits with 3 for a component that is no Python package.
exec 2>&1
original=/opt/rockyard/editable/$2
checkout=$1/$2
record=${PYTHONUSERBASE:-/opt/rockyard}/editable-$2
if command -v flock >/dev/null; then exec 9<"$original" && flock 9; fi

# Copied beside its place and then renamed, so that an interrupted copy is never taken for the user's work.
if [ ! -e "$checkout" ] && [ ! -L "$checkout" ]; then
    rm -f "$record"
    draft=$(mktemp -d "$1/.$2.XXXXXX") || exit
    cp -R -P "$original" "$draft/checkout" && mv -n -T "$draft/checkout" "$checkout"
    status=$?
    rm -rf "$draft"
    [ "$status" -eq 0 ] || exit "$status"
fi

[ -f "$original.install" ] || exit 3
[ "$(cat "$record" 2>/dev/null)" != "$checkout" ] || exit 0
cd "$checkout" && sh -e "$original.install" || exit 1
mkdir -p "${record%/*}" && printf '%s\n' "$checkout" >"$record"
