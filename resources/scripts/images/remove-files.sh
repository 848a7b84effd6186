# shellcheck shell=sh
# requires: images/spools
# Deletes the synced folder with the name $1, or without one what copies that were cut have left.
if [ -z "$1" ]; then
    find_spools -exec rm -rf {} +
    exit
fi
case $1 in . | .. | */*) exit 1 ;; esac
folder=$HOME/rockyard/$1
rm -rf "$folder" 2>/dev/null || { chmod -R u+rwX "$folder" && rm -rf "$folder"; }
