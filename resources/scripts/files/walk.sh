# shellcheck shell=sh disable=SC2154
# requires: files/target
# Describes $2 of the folder $1 with all that is in it. Only $2 itself may be a link to follow.
enter_target "$1" && find -H "./$2" -printf "$format"
