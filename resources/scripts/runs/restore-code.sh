# shellcheck shell=sh disable=SC2034
# requires: runs/code
# Puts the frozen copy $2 back around what the run with the folder $1 has written.
folder=$1 code=$2
copy_code
