# shellcheck shell=sh
# requires: slurm/path
# For a job that it doesn't know, scancel complains only when asked to, and still succeeds.
find_in_profile scancel
scancel --verbose "$1"
