# shellcheck shell=sh
# Runs the script whose text is $0 with bash, where there is one.
exec "$(command -v bash || echo sh)" -c "$0" sh "$@"
