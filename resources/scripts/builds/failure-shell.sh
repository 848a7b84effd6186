# shellcheck shell=sh disable=SC1091,SC2016
# Runs inside a container: goes where builds/failed-step.sh has left off, and starts a shell there. The notes
# may be in the words of bash, so that runs this where the image has it.
# Arguments: "fleeting" if the container goes with the shell, the failed command if no note has it, then any command to
# run in the shell's place.
notes=/tmp/rockyard-failure fleeting=$1 ROCKYARD_FAILED=$2
shift 2
if [ -z "$ROCKYARD_FAILED" ] && [ -s $notes/place ]; then
    ROCKYARD_FAILED=$(cat "$notes/$(cat $notes/place)")
    # A step sees no GPU and no terminal, so the container's word on those stands.
    own=$(export -p | grep -E '^(export|declare -x) (TERM|HOSTNAME|ROCKYARD_SHELL|[A-Z]+_VISIBLE_DEVICES)=')
    . $notes/variables
    unset ROCR_VISIBLE_DEVICES HIP_VISIBLE_DEVICES CUDA_VISIBLE_DEVICES
    eval "$own"
    cd "$(cat $notes/folder)" || true
fi
export ROCKYARD_FAILED
[ $# -eq 0 ] || exec "$@"

case $(cat $notes/status 2>/dev/null) in
0) echo "This time the step succeeded, so this is the state after it. Its last command was:" ;;
'') if [ -s $notes/place ]; then echo "The step has not run here. It is:"; else echo "What failed is:"; fi ;;
*) echo "The step failed here, with:" ;;
esac
printf '%s\n' "$ROCKYARD_FAILED" | sed 's/^/    /; 12q'
export LANG="${LANG:-C.UTF-8}"
command -v bash >/dev/null || exec sh
echo "Press the up arrow to get that command. To edit, type nano or vim; it is installed if the image lacks it."
began=$(mktemp)
printf '%s\n' 'HISTFILE=/dev/null PS1="\u@failure:\w\\$ "' 'history -s -- "$ROCKYARD_FAILED"' >"$began"
for editor in nano vim; do
    command -v $editor >/dev/null ||
        echo "$editor() { type -P $editor >/dev/null || { apt-get -q update; apt-get -q -y install $editor; } && command $editor \"\$@\"; }"
done >>"$began"
[ -n "$fleeting" ] || exec bash --rcfile "$began"
bash --rcfile "$began"
find /src -type f -newer "$began" 2>/dev/null | grep -q -s -x -F -f $notes/sources || exit 0
echo "Your edits in /src are lost when this shell ends. Save them as a patch if you have not, then exit again."
exec bash --rcfile "$began"
