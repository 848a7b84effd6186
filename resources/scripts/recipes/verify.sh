# shellcheck shell=sh disable=SC1091
# Fails if a step has swapped a wheel that is held.
. /opt/rockyard/lib/distributions.sh
[ -s /opt/rockyard/held.txt ] || exit 0
guarded | awk 'NR == FNR { held[$1] = $2; files[$1] = $4; if ($1 ~ /triton/) triton = $2; next }
    { now[$1] = $2; if ($1 in files && files[$1] == $4) delete held[$1] }
    $1 ~ /triton/ && triton && !($1 in files) { held[$1] = triton }
    END {
        for (name in held) {
            print "error: " name " " held[name] " for ROCm was swapped for " (name in now ? now[name] : "nothing")
            failed = 1
        }
        exit failed
    }' /opt/rockyard/held.txt -
