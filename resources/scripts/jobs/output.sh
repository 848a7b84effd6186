# shellcheck shell=sh
# How a job's output gets into its log. An event also goes into `events`, after its time.

record_event() {
    printf '%s %.300s\n' "$(date +%s.%N)" "$1" >>events
}

# announce KEY TEXT: programs go by the key, and the text is for people.
announce() {
    [ -z "$(tail -c 1 log)" ] || echo
    echo "==> [$1] $2"
    record_event "==> [$1] $2"
}

# Blanks out the secrets, in case a step prints one.
masked() {
    [ -d secrets ] || { cat; return; }
    LC_ALL=C $(command -v stdbuf >/dev/null && echo stdbuf -oL) sed -f secrets/.mask
}
