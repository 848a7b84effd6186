# shellcheck shell=sh disable=SC2154
# requires: jobs/folder
# Deletes the folder of job $1, unless it runs.
! job_is_running "$jobs/$1" || exit 3
remove_job "$1"
