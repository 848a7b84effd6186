# shellcheck shell=sh
# requires: builds/triggers
# Arguments: an image, then the engine's command.
echo "trigger $(hungry_triggers "$@")"
