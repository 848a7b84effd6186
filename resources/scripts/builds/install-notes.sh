# shellcheck shell=sh
# Makes a file of builds/failed-step.sh, whose text is $0, since that script calls itself.
notes=/tmp/rockyard-failure
rm -rf $notes && mkdir -p $notes && printf '%s\n' "$0" >$notes/step.sh && exec sh $notes/step.sh "$@"
