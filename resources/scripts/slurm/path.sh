# shellcheck shell=sh
# These would hide jobs and partitions from us.
unset SQUEUE_PARTITION SQUEUE_ACCOUNT SQUEUE_QOS SQUEUE_STATES SQUEUE_NAMES SINFO_PARTITION SCANCEL_PARTITION SCANCEL_STATE

# On clusters, programs often come from modules that only a login's profile loads.
find_in_profile() {
    command -v "$1" >/dev/null && return
    settings=$(echo 'env; exit' | timeout 10 "${SHELL:-sh}" -l 2>/dev/null |
        grep -E '^(PATH|LD_LIBRARY_PATH|SLURM_CONF|CONTAINERS_[A-Z_]+|(APPTAINER|SINGULARITY)_[A-Z_]+)=')
    while IFS= read -r setting; do
        case $setting in PATH=*) PATH=$PATH:${setting#PATH=} ;; ?*) export "${setting?}" ;; esac
    done <<TEXT
$settings
TEXT
    command -v "$1" >/dev/null
}
