# shellcheck shell=sh
# cdi_names GRANTED VISIBLE SPECIFICATION...: what CDI calls the NVIDIA GPUs that Slurm has granted. Slurm counts each MIG
# slice as a GPU, and gives its UUID among the visible ones. CDI counts whole GPUs, and calls a slice GPU:SLICE.
cdi_names() (
    granted=$1 visible=$2
    shift 2
    known=$(cat "$@" </dev/null 2>/dev/null | grep -o -E '(GPU|MIG)-[0-9a-f-]+' | tr '\n' ' ')
    nvidia-smi -L 2>/dev/null | awk -v granted="$granted" -v visible="$visible" -v known=" $known" '
        { id = $NF; sub(/\)$/, "", id) }
        $1 == "GPU" { gpu = $2 + 0; ids[++count] = id; places[count] = gpu; isWhole = 1 }
        $1 == "MIG" { count += !isWhole; isWhole = 0; ids[count] = id; places[count] = gpu ":" ($4 + 0); hasSlices = 1 }
        END {
            wanted = split(granted, numbers, ",")
            split(visible, names, ",")
            for (each = 1; each <= wanted; each++) {
                # A job that is confined to its devices sees no others.
                found = count == wanted ? each : numbers[each] + 1
                for (other in ids) if (ids[other] == names[each]) found = other
                if (index(known, " " ids[found] " ") && found in places) print ids[found]
                else print (hasSlices ? places[found] : numbers[each])
            }
        }'
)
