# shellcheck shell=sh
# For a base that stands in for a host without git. What it installs goes with its container.
command -v git >&2 || { apt-get update && apt-get install -y --no-install-recommends git ca-certificates; } >&2 </dev/null
set +e
