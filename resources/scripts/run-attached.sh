# shellcheck shell=sh
# Runs the engine's call that follows $1 and $2, and stops its container $1 once nobody is left to read its output: the
# engines would let it keep its GPUs. $2 is the engine's quoted command.
# shellcheck disable=SC2016 # The inner shell expands these.
setsid sh -c 'while [ -d "/proc/$1" ] && [ -d "/proc/$2" ]; do sleep 1; done; eval "$4"" stop -t 60 \"\$3\""' \
    sh "$PPID" $$ "$1" "$2" </dev/null >/dev/null 2>&1 &
shift 2
exec "$@"
