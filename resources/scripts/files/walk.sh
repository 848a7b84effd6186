# shellcheck shell=sh disable=SC2154
# requires: files/target
# Describes the path of standard input, in the folder $1, with all that is in it. Only that path may be a link to follow.
# What can't be read has a kind of its own.
enter_target "$1" && read_name && [ -r "$name" ] && find -H "$name" ! -type l ! -readable -printf "?$format" -prune -o -printf "$format"
