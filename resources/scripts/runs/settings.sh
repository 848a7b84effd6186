# shellcheck shell=sh disable=SC2154
# requires: jobs/folder
# Prints the variables that the user gave run $1. They are in no record, since one of them may be a token.
cat "$jobs/$1/env.json"
