# shellcheck shell=sh
# base_triggers IMAGE ENGINE...: prints the image's ONBUILD instructions. Podman tells them only in the history, which
# also has those that a later image has used up. The same instruction then follows them.
base_triggers() (
    image=$1
    shift
    "$@" image inspect --format '{{range .Config.OnBuild}}{{println .}}{{end}}' "$image" 2>/dev/null ||
        "$@" image inspect --format '{{range .History}}{{println .CreatedBy}}{{end}}' "$image" 2>/dev/null | awk '
        { sub(/^\/bin\/sh -c #\(nop\) +/, ""); word = /^(\/bin\/|\|)/ ? "RUN" : toupper($1) }
        word == "ONBUILD" { sub(/^[^ ]* +/, ""); open[NR] = $0; kind[NR] = toupper($1); next }
        { for (line in open) if (kind[line] == word) delete open[line] }
        END { for (line in open) print open[line] }'
)

# Those that copy from the folder of the project that the base was meant for.
hungry_triggers() {
    base_triggers "$@" | grep -i -E '^(COPY|ADD) ' | grep -v -E -e '--from=|://|<<' | head -n 1
}
