# shellcheck shell=sh
# What is where inside an image. Shared by the inspection of a base and by rockyard-tool.

rocm_version() {
    for file in "${ROCM_PATH:-/opt/rocm}/.info/version" /opt/rocm/.info/version /opt/rocm/core/.info/version; do
        [ -s "$file" ] && sed -n '1s/-.*//; 1p' "$file" && return
    done
    rocm-sdk version 2>/dev/null
}

rocm_path() {
    for folder in "${ROCM_PATH:-/opt/rocm}" /opt/rocm /opt/rocm/core /usr; do
        [ -d "$folder/include" ] && break
    done
    # For a distribution's ROCm, /opt/rocm is a link.
    [ "$(readlink -f "$folder")" != /usr ] || folder=/usr
    echo "$folder"
}
