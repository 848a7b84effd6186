# shellcheck shell=sh
# Runs the shell text $1 inside a container unless it runs already, with its output in the container's log.
! grep -q -s ROCKYARD_COMMAND= /proc/[0-9]*/environ || exit 0
exec >/proc/1/fd/1 2>&1
ROCKYARD_COMMAND=1 /bin/sh -c "$1"
echo "The container's command has ended with status $?."
