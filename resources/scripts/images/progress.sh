# shellcheck shell=sh
# Pulls or pushes an image with progress. It writes a small file in the present folder.

# Turns the progress bars of either engine into a line now and then.
# shellcheck disable=SC2016
pull_progress='
    function megabytes(text) { return text * (text ~ /G/ ? 1000 : text ~ /M/ ? 1 : text ~ /[kK]/ ? 0.001 : 0.000001) }
    BEGIN { RS = "\r" }
    {
        gsub(/\033\[[0-9;?]*[A-Za-z]|\n/, "")
        layer = /^Copying blob / ? $3 : length($1) == 13 && /^[0-9a-f]+: / && !/Pulling from|digest: / ? $1 : ""
        if (layer == "" || /Retrying/) {
            if (NF > 0 && !said[$0]++) { print; fflush() }
            next
        }
        size[layer] += 0
        if (/Downloading|Copying|Pushing/ && match($0, /[0-9.]+[A-Za-z]+ ?\/ ?[0-9.]+[A-Za-z]+/)) {
            split(substr($0, RSTART, RLENGTH), pair, "/")
            got[layer] = megabytes(pair[1])
            size[layer] = megabytes(pair[2])
        }
        if (/complete|done|exists|Pushed|Mounted/) got[layer] = size[layer]
        if (/Pull complete|done|exists|Pushed|Mounted/) ready[layer] = 1
        layers = finished = have = total = 0
        for (each in size) { layers++; finished += ready[each]; have += got[each]; total += size[each] }
        state = finished " " int(have / (total / 50 + 1))
        if (state != shown) {
            shown = state
            printf "Pulled %d of %d layers%s\n", finished, layers, total < 1 ? "" : sprintf(", %d of %d MB", have, total)
            fflush()
        }
    }'

# pull COMMAND: only on a terminal do the engines say how many bytes they have. The command is one quoted string.
pull() {
    SHELL=/bin/sh script -q -e -c true /dev/null </dev/null >/dev/null 2>&1 || { eval "$1"; return; }
    {
        SHELL=/bin/sh TERM=xterm script -q -e -f -c "stty cols 160 rows 200; exec $1" /dev/null </dev/null
        echo $? >pull-status
    } | awk "$pull_progress"
    return "$(cat pull-status)"
}
