# shellcheck shell=sh disable=SC2154,SC2174
# Makes a run's own folder, and notes that it needs its frozen copy. An engine's root has to pass through, also on NFS.
set -e
[ -z "$code" ] || [ -d "$code/code" ] || { echo "The run's copy of its code is gone." >&2 && exit 1; }
umask 022
mkdir -p -m 711 "$folder"
mkdir -m 700 "$folder/output"
[ -z "$code" ] || { mkdir -p "$code/runs" && : >"$code/runs/$id"; }
