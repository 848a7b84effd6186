# shellcheck shell=sh
# write-installer FOLDER LINE...: a launch runs these lines in the user's copy of that checkout.
folder=$1
shift
printf '%s\n' "$@" >"$folder.install"
