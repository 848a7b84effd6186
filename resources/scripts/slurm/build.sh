# shellcheck shell=sh disable=SC2154,SC2034
# requires: slurm/jobs slurm/node jobs/container-inits
# What a job does differently on a compute node.

# A step ignores that signal, and would hold the node until Slurm's patience ends.
end_steps_when_signalled() {
    job_pid=$$ inits=
    trap '{ echo "$inits" && container_inits; } | xargs -r kill -KILL 2>/dev/null; exit' TERM
    while kill -0 "$job_pid" 2>/dev/null; do
        sleep 1 || continue
        inits=$(container_inits)
    done
}

archive_image() {
    echo "Saving the image where every node can load it"
    engine save "$image_id" | archives load >/dev/null && { [ $# -eq 0 ] || archives tag "$image_id" "$1"; }
}

# The names that count are those of the archives.
among_archives() (
    # shellcheck disable=SC2317
    engine() { archives "$@"; }
    "$@"
)

# start_on_node BASE [QUOTED_PULL_COMMAND]
start_on_node() {
    is_being_ended=slurm_is_ending keep_image=archive_image at_names=among_archives
    echo "Slurm job $SLURM_JOB_ID runs on $(uname -n)"
    if ! ready_podman; then
        printf '%s\n' "refusal The node $(uname -n) has no Podman to build with." \
            "refusalAdvice Load its module in your profile. Or build on another host, and copy the image to the cluster." >results
        finish failed base
    fi
    prune_node
    end_steps_when_signalled &
    # A base that was copied to the cluster needs no registry.
    if base=$(archive_id "$1"); then
        load_archive "$base" || finish failed pull
        engine tag "$base" "$1" || finish failed pull
    elif [ -n "${2-}" ] && before=$(holder_of "$1") && [ -n "$before" ]; then
        # The node's store is the user's alone, so the tag itself may move.
        announce pull "Pulling $1"
        if ! watched pull "$2"; then
            echo "WARNING: the registry did not say whether $1 has moved, so the build starts from the node's copy," \
                "which is from $(engine image inspect --format '{{.Created}}' "$1" | cut -c1-10)."
        elif [ "$(holder_of "$1")" != "$before" ]; then
            echo "WARNING: the base $1 has moved since this node last built on it."
        fi
    fi
}
