# shellcheck shell=sh disable=SC2154
# Deletes a run's outputs, and its frozen copy unless another run has that too.
if [ -d "$folder" ]; then
    rm -rf "$folder" 2>/dev/null || { chmod -R u+rwX "$folder" && rm -rf "$folder"; } || exit
fi
[ -z "$code" ] || { rm -f "$code/runs/$id" && rmdir "$code/runs" 2>/dev/null && rm -rf "$code"; }
exit 0
