# shellcheck shell=sh disable=SC2154
# requires: jobs/folder
# Lets the runs with these ids start, now that all their hosts are ready.
for id; do
    job_is_running "$jobs/$id" && : >"$jobs/$id/go" || exit
done
