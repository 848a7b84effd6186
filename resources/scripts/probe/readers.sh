# shellcheck shell=sh disable=SC2034
# Shared by the probe's scripts. A host's facts are hundreds of small files, and a process for each would be most of
# the probe's cost.
export LC_ALL=C
[ ! -d /usr/lib/wsl/lib ] || PATH=$PATH:/usr/lib/wsl/lib

# lines_of PATTERN FILE...: prints FILE:LINE for each matching line, and passes over files that can't be read.
lines_of() {
    pattern=$1
    shift
    grep -a -s -H -E "$pattern" "$@" </dev/null
}

# Sets `drm` to the entries of the present folder that lead to the GPUs' PCI folders.
choose_drm_entries() {
    set -- renderD*
    if [ -e "$1" ]; then drm='renderD*'; else drm='card*'; fi
}

# Prints nvidia-smi's answer, and leaves it in `answer`. A GPU that has fallen off the bus can hang it beyond any
# signal, so we wait only for its output, and only once.
nvidia_hangs=
ask_nvidia() {
    if [ -n "$nvidia_hangs" ] || ! answer=$( (timeout 13 nvidia-smi "$@" 2>&1 </dev/null &) | timeout 12 cat); then
        nvidia_hangs=yes answer='nvidia-smi does not answer.'
    fi
    printf '%s\n' "$answer"
}
