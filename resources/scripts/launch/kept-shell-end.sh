# shellcheck shell=sh
# Prints all that the ended shell in the tmux server $1 showed, and ends that server. tmux would leave its socket.
[ -n "$(tmux -L "$1" show -g -q -v @status)" ] || exit
tmux -u -L "$1" capture-pane -p -e -J -S -
rm -f "$(tmux -L "$1" display -p '#{socket_path}' \; kill-server)"
