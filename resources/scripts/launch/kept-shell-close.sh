# shellcheck shell=sh
# Ends the tmux server $1, if it runs, and so hangs up its shell. tmux would leave its socket.
# One that is only just starting gets a second try.
tmux -L "$1" kill-server 2>/dev/null || { sleep 1 && tmux -L "$1" kill-server 2>/dev/null; }
rm -f "${TMUX_TMPDIR:-/tmp}/tmux-$(id -u)/$1"
