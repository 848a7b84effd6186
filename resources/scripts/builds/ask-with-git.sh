# shellcheck shell=sh
# requires: builds/proxies
# Runs one of three quoted commands: $1 on a host with git, or else $3 if the test $2 finds the base, or else $4.
# The other arguments hold secrets, and go to it as lines of its input.
on_host=$1 has_base=$2 in_base=$3 in_pulled_base=$4
shift 4
printf '%s\n' "$@" | if command -v git >/dev/null; then
    eval "$on_host"
elif eval "$has_base" >/dev/null 2>&1; then
    eval "$in_base"
else
    eval "$in_pulled_base"
fi
