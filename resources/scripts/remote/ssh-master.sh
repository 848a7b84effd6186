# shellcheck shell=sh
# Runs ssh on this computer until our standard input closes, so that it can't outlive a Rockyard that is killed.
# Arguments: its private folder, then the whole call.
folder=$1
shift
exec 3<&0
SSH_ASKPASS=$folder/askpass SSH_ASKPASS_REQUIRE=force "$@" </dev/null >"$folder/log" 2>&1 3<&- &
master=$!
{
    trap '' TERM
    read -r _ <&3
    kill -s TERM 0
    rm -rf "$folder"
} &
wait "$master"
