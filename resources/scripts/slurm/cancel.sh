# shellcheck shell=sh disable=SC2154
# requires: slurm/jobs
# Has Slurm stop job $1, and waits for that.
job=$jobs/$1
job_is_running "$job" 0 || exit 0
kill_job "$job" || exit
: >"$job/cancelled"
for _ in $(seq 100); do
    job_is_running "$job" 1 || exit 0
    sleep 0.5
done
exit 1
