# shellcheck shell=sh disable=SC2154
# requires: jobs/folder
# Tells job $1 not to wait for its turn, and waits until it has taken that in.
job_is_running "$jobs/$1" || exit 0
: >"$jobs/$1/start-now"
while [ -e "$jobs/$1/waiting" ] && job_is_running "$jobs/$1"; do
    sleep 0.1
done
