# shellcheck shell=sh
# requires: files/target
# Prints an archive of the paths of standard input, in the folder $1. Status 1 says only that one was being written.
enter_target "$1" || exit 2
exec tar -c -f - --format=gnu --dereference --hard-dereference --no-recursion --null -T -
