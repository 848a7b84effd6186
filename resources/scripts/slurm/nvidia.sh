# shellcheck shell=sh
# cdi_names GRANTED VISIBLE SPECIFICATION...: what CDI calls the NVIDIA GPUs that Slurm has granted. Slurm counts each MIG
# slice as a GPU, and gives its UUID among the visible ones. CDI counts whole GPUs, and calls a slice GPU:SLICE.
cdi_names() (
    granted=$1 visible=$2
    shift 2
    known=$(cat "$@" </dev/null 2>/dev/null | grep -o -w -E 'name"?: *"?[A-Za-z0-9:-]+' | sed -E 's/^name"?: *"?//' |
        sort -t: -k1,1n -k2,2n | uniq | tr '\n' ' ')
    nvidia-smi -L 2>/dev/null | awk -v granted="$granted" -v visible="$visible" -v known=" $known" '
        { id = $NF; sub(/\)$/, "", id) }
        $1 == "GPU" { gpu = $2 + 0; ids[++count] = id; places[count] = gpu; isWhole = 1 }
        $1 == "MIG" { count += !isWhole; isWhole = 0; ids[count] = id; places[count] = gpu ":" ($4 + 0) }
        END {
            wanted = split(granted, numbers, ",")
            split(visible, given, ",")
            # A job that is confined to its devices sees them numbered from 0, so there the specification must count.
            total = split(known, names, " ")
            for (each = 1; each <= total; each++)
                if (names[each] ~ /^[0-9]+(:[0-9]+)?$/ && !index(known, " " names[each] ":")) inOrder[listed++] = names[each]
            for (each = 1; each <= wanted; each++) {
                number = numbers[each]
                found = count == wanted ? each : number + 1
                for (other in places) if (ids[other] == given[each]) found = other
                if (found in places && index(known, " " ids[found] " ")) print ids[found]
                else if (found in places && count > wanted) print places[found]
                else print (number in inOrder ? inOrder[number] : number)
            }
        }'
)
