# shellcheck shell=sh
# requires: builds/edits
# Arguments: the engine's command, quoted, and the containers' names.
engine() { eval "$command"' "$@"'; }
command=$1
shift
for name; do
    print_edits "$name" || exit
done
