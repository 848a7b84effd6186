# shellcheck shell=sh
# requires: jobs/output
# The lines of a builder that start or end a step are events too, so that a viewer knows every step's state without the log.

milestones() {
    buffering=--line-buffered
    echo | grep $buffering '' >/dev/null 2>&1 || buffering=
    LC_ALL=C grep -a $buffering -E -e '^#[0-9]+ (\[|DONE|CACHED|ERROR|CANCELED|exporting to|https?://|[12]?[0-9]\.|[0-9.]+ \[Rockyard: )' \
        -e '^(.\[0m)?(Step [0-9]+/[0-9]+ : [A-Z]+ |(\[[0-9]+/[0-9]+\] )?STEP [0-9]| ?--+> Using cache|Successfully built|Pulled [0-9])'
}

# Runs a command to its end, whatever signals come, and gives its status. The shell's own word on them is left out.
watched() {
    # Written over in place, which works on a full disk too.
    echo '1  ' 1<>status
    { trap : TERM; "$@" 2>&1; printf '%-3s' $? 1<>status; } | masked | tee -a log | milestones | {
        trap : TERM
        seen=
        while IFS= read -r line; do
            case $line in
            '#'*'[Rockyard: BuildKit would clip '*': '????????-????-????-????-????????????']') note_overflow "$line" ;;
            '#'*)
                # BuildKit may hold back a step for ten seconds. The times of its first lines tell when it began.
                case ${line#* } in [0-9]*) line=${line%%.*}.0 ;; esac
                # BuildKit repeats a step's heading whenever it comes back to it.
                case $seen in *"|${line%%]*}|"*) continue ;; esac
                seen="$seen|${line%%]*}|"
                record_event "$line"
                ;;
            *) record_event "$line" ;;
            esac
        done
        rm -f building
        until wait; do :; done
    }
    rm -f building pulling
    read -r code <status
    return "${code:-1}"
} 2>/dev/null
