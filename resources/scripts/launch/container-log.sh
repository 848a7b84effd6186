# shellcheck shell=sh
# Runs the engine's `logs`, with both streams in their order.
exec "$@" 2>&1
