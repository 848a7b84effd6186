# shellcheck shell=sh disable=SC2154,SC2034
# requires: jobs/folder runs/use runs/code runs/mask
# The job of a run. It runs detached in the job's folder, and its log has only what the container prints. The plan comes
# before it, and so does runs/on-host.sh or slurm/run.sh, which say how it gets its GPUs and starts its container.

# Lets the job be seen. Until then, whoever has started it waits.
publish() {
    [ ! -e job.json.new ] || mv job.json.new job.json
}

# finish STATE [EXIT_STATUS]
finish() {
    trap '' USR1 TERM
    ended_at=$(date +%s.%3N)
    release
    rm -rf secrets reserve waiting
    drop_unchanged_code
    # A shutdown or a time limit is no fault of the command. With no outcome, the run reads as interrupted.
    if [ "$stopping" != cancel ] && { [ -n "$stopping" ] || { [ "$1" = failed ] && is_being_ended; }; }; then exit; fi
    [ -z "$stopping" ] || set -- cancelled "${2-}"
    printf '%s\n' "state $1" "exitStatus ${2-}" "finishedAt ${ended_at%.*}" "endedAt $ended_at" >outcome.new
    mv outcome.new outcome
    publish
    exit
}

refuse() {
    printf '%s\n' "refusal $1" "refusalAdvice $2" >>results
    finish failed
}

# Each line on the lifeline names a signal for the command. See runs/inside.sh.
interrupt_command() {
    { echo INT && sleep "$seconds_to_save" && echo TERM && sleep 3 && echo KILL; } >&8 2>/dev/null 8>&- 9>&- &
    sleeper=$!
}

stop() {
    [ -z "$stopping" ] || return 0
    stopping=$1
    case $phase in waiting) finish failed ;; running) interrupt_command ;; esac
}

# watch_container [FLAG]: only this shell holds the lifeline open, so the container ends when it does, however that is.
# shellcheck disable=SC2317 # The plan calls it.
watch_container() {
    mkfifo -m 600 lifeline ||
        refuse "The run's folder can't hold a named pipe." "Edit the host and choose another Job folder (--job-folder)."
    {
        # They must outlast a signal to all of the job, to pass on what the command says as it saves.
        trap '' USR1 TERM
        (trap - USR1 TERM && start_container "${1-}") <lifeline 2>&1
        echo $? >ended
    } 9>&- | {
        trap '' USR1 TERM
        # A full disk costs lines of the log, but not the run.
        until masked_at_once || timeout 10 cat >/dev/null; do :; done 2>/dev/null
    } 9>&- &
    output=$!
    until command exec 8>lifeline; do :; done 2>/dev/null
    rm lifeline
    phase=running
    [ -z "$stopping" ] || interrupt_command
    until wait "$output" || [ ! -d "/proc/$output" ]; do :; done
    phase=starting
    exec 8>&-
}

phase=waiting stopping='' sleeper='' recorder=''
trap 'stop cancel' USR1
trap 'stop signal' TERM
trap 'release; rm -rf secrets reserve; kill $sleeper $recorder 2>/dev/null' EXIT
identity_of $$ >process
own=$(tr ' ' . <process)
[ ! -e cancelled ] || stop cancel
# Room for the outcome, should the disk fill up.
head -c 65536 /dev/zero >reserve

acquire
printf '%s\n' "gpus $indices" "beganAt $(date +%s)" >>results
rm -f waiting
publish
copy_code || refuse "The run's code could not be copied." "Check the free space and your quota in $folder."
phase=starting
[ -z "$amd_sensors$nvidia_sensors" ] || { record_use 9>&- >/dev/null 2>&1 & }
recorder=${amd_sensors:+$!}${nvidia_sensors:+ $!}
ROCKYARD_VARIABLES="${rank_variables-} $(cat variables secrets/variables 2>/dev/null)"
[ -z "$stopping" ] || finish failed
run_command
status=$(cat ended 2>/dev/null)
if [ "$status" = 0 ]; then finish succeeded 0; else finish failed "$status"; fi
