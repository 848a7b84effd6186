# shellcheck shell=sh
# requires: recipes/apt
# For a base that stands in for a host without git. What it installs goes with its container.
command -v git >&2 || with_package_lists install_packages git ca-certificates >&2 </dev/null
set +e
