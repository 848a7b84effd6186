# shellcheck shell=sh
# Prints the rules by which BuildKit empties its cache, and the marks of our steps that are still in it. Prints nothing
# for a Docker without buildx. $1 is set if the marks are wanted. The engine's command follows.
wants_marks=$1
shift
# `docker build` uses the daemon's own builder, whichever buildx has selected.
builder=${BUILDX_BUILDER:-$("$@" context show 2>/dev/null)} || exit 0
rules=$(timeout 20 "$@" buildx inspect "$builder" 2>/dev/null) || exit 0
printf '%s\n' '@@ rules' "$rules"
[ -n "$wants_marks" ] || exit 0
# A cache mount is described by the step that first used it, and outlasts that step's result.
records=$(timeout 30 "$@" buildx du --builder "$builder" --filter type=regular --verbose 2>/dev/null) || exit 0
echo '@@ marks'
printf '%s\n' "$records" | grep -o 'cached-as-[0-9a-f]*'
exit 0
