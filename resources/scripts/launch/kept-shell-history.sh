# shellcheck shell=sh
# Prints what has scrolled off the screen of the tmux server $1, with its colours.
size=$(tmux -L "$1" display -p '#{history_size}') || exit
[ "$size" = 0 ] || tmux -u -L "$1" capture-pane -p -e -J -S - -E -1
