# shellcheck shell=sh disable=SC2154
# Prints the descendants of $job_pid that are process 1 of a container.
container_inits() {
    cat /proc/[0-9]*/status 2>/dev/null | awk -v root="$job_pid" '
        $1 == "Pid:" { pid = $2 }
        $1 == "PPid:" { parent[pid] = $2 }
        $1 == "NSpid:" && NF > 2 && $NF == 1 { init[pid] = 1 }
        END {
            for (pid in init) {
                for (above = pid; above in parent && above != root;) above = parent[above]
                if (above == root) print pid
            }
        }'
}
