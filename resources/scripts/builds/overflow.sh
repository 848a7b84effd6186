# shellcheck shell=sh
# Reads into the log what steps printed past BuildKit's limits. The only way out of a cache mount is another build.
# Each such step has a folder in overflow/, named by BuildKit's number for it.

# note_overflow LINE, for the line with which recipes/step.sh gives up.
note_overflow() {
    vertex=${1%% *}
    seconds=${1#* }
    name=${1##* }
    mkdir -p overflow && mkdir "overflow/$vertex" 2>/dev/null || return
    echo "${name%]} $(($(date +%s) - ${seconds%%.*})) 0" >"overflow/$vertex/place"
    : >"overflow/$vertex/unlogged"
    { trap signalled=yes TERM; recover "$vertex"; } &
}

# log_overflow FOLDER PREFIX: appends whole lines in one write, so that the builder's own can't land among them.
log_overflow() {
    cat "$1/out/piece" >>"$1/unlogged"
    # A progress bar has no line break until it is full, so each round shows its latest state as a line.
    if [ -e "$1/out/last" ] || tail -n 1 "$1/unlogged" | grep -a -q "$(printf '\r')."; then
        [ -z "$(tail -c 1 "$1/unlogged")" ] || echo >>"$1/unlogged"
    fi
    count=$(wc -l <"$1/unlogged")
    [ "$count" -gt 0 ] || return 0
    {
        [ -z "$(tail -c 1 log)" ] || echo
        head -n "$count" "$1/unlogged" | masked | LC_ALL=C sed "s/^/$2 /"
    } >"$1/lines"
    dd if="$1/lines" bs="$(wc -c <"$1/lines")" 2>/dev/null >>log
    tail -n "+$((count + 1))" "$1/unlogged" >"$1/lines"
    mv "$1/lines" "$1/unlogged"
}

# take_piece VERTEX: a cancel must not come between the log and the note of how far it has got.
take_piece() (
    trap '' TERM
    if ! tar -x -m -f "$folder/tar" -C "$folder/out" || ! { [ -e "$folder/out/piece" ] || gzip -d "$folder/out/piece.gz"; }; then
        rm -f "$folder/out/last"
        return 1
    fi
    log_overflow "$folder" "$1 $(($(date +%s) - began)).0"
    echo "$name $began $((offset + $(wc -c <"$folder/out/piece")))" >"$folder/place"
)

# recover VERTEX
recover() {
    folder=overflow/$1
    failures=0
    until [ -e "$folder/out/last" ] || [ -n "${signalled-}" ]; do
        read -r name began offset <"$folder/place"
        if [ -e building ]; then mode=running; else mode=ended; fi
        rm -rf "$folder/out" && mkdir "$folder/out"
        if ! { read_overflow "$name ${PWD##*/} $offset $mode $(date +%s%N)" >"$folder/tar" && take_piece "$1"; } 2>"$folder/errors" &&
            [ $mode = ended ] && [ $((failures += 1)) -ge 2 ]; then
            echo "$1 0.0 [output clipped: the rest could not be read. $(tail -n 1 "$folder/errors" | cut -c1-200)]"
            touch "$folder/out/last"
            return
        fi
        # Each round is a build, so a step that runs for hours is asked less often.
        ticks=$((2 + ($(date +%s) - began) / 30))
        [ $ticks -le 40 ] || ticks=40
        while [ -e building ] && [ ! -e "$folder/out/behind" ] && [ ! -e "$folder/out/last" ] && [ $((ticks -= 1)) -ge 0 ]; do
            sleep 0.25
        done
    done
}

# A cancel ends the readers together with the builder, so what they had not fetched is fetched here.
finish_overflow() {
    [ -d overflow ] || return 0
    was_signalled=$signalled
    [ ! -e cancelled ] || signalled=
    for each in overflow/*; do
        recover "${each##*/}"
        read -r name _ <"$each/place"
        [ -n "$signalled" ] || read_overflow "$name ${PWD##*/} 0 forget" >/dev/null 2>&1
    done
    signalled=${signalled:-$was_signalled}
    rm -rf overflow
}
