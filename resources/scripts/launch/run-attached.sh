# shellcheck shell=sh
# Stops the container $1 once nobody is left to read its output: the engines would let it keep its GPUs.
# launch/run-container.sh follows, and gets the other arguments.
# shellcheck disable=SC2016 # The inner shell expands these.
setsid sh -c 'while [ -d "/proc/$1" ] && [ -d "/proc/$2" ]; do sleep 1; done; eval "$4"" stop -t 60 \"\$3\""' \
    sh "$PPID" $$ "$1" "$2" </dev/null >/dev/null 2>&1 &
shift
