# shellcheck shell=sh
# Runs a script in a tmux server of its own, which shows nothing of itself, or goes back to it.
# It first hands over whether the shell is resumed, kept, or plain: without tmux.
# Arguments: the server's name, the columns, the rows, the script.
server=$1 columns=$2 rows=$3
unset TMUX TMUX_PANE
export TERM=xterm-256color

# The pane outlives its script, so that its status and last words can be read. The user's own tmux must not find ours.
# shellcheck disable=SC2016
pane='ours=${TMUX%%,*} script=$ROCKYARD_KEPT
unset TMUX TMUX_PANE
trap : INT QUIT
ROCKYARD_KEPT=yes sh -c "$script"
tmux -S "$ours" set -g @status "=$?" \; detach-client -s shell 2>/dev/null
exec sleep 3600'

if [ -S "${TMUX_TMPDIR:-/tmp}/tmux-$(id -u)/$server" ] && tmux -L "$server" has-session 2>/dev/null; then
    start=resumed
elif ROCKYARD_KEPT=$4 tmux -u -L "$server" -f /dev/null start-server \; set -g status off \; set -g prefix None \; \
    set -s escape-time 0 \; set -q -s focus-events on \; set -q -s set-clipboard off \; set -g history-limit 10000 \; \
    set -g default-terminal screen-256color \; set -s -a terminal-overrides ',*:Tc:smcup@:rmcup@' \; \
    new-session -d -s shell -x "$columns" -y "$rows" sh -c "$pane" </dev/null >/dev/null 2>&1; then
    start=kept
else
    hand_over '[plain]'
    exec sh -c "$4"
fi

# Whatever ends this script leaves the shell running. Only launch/kept-shell-close.sh ends that.
client=
trap '[ -z "$client" ] || kill -HUP "$client"' HUP TERM
hand_over "[$start]"
# In the background, since a trap waits for a foreground command.
exec 3<&0
tmux -u -L "$server" attach -d \; if -F '#{@status}' detach-client <&3 &
client=$!
wait "$client"
status=$(tmux -L "$server" show -g -q -v @status 2>/dev/null)
status=${status#=}
exit "${status:-1}"
