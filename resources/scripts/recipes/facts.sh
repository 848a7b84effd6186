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
    echo "$folder"
}

# Prints the environment that holds torch, if that is not the one on the PATH.
other_python() {
    for folder in '' "${VIRTUAL_ENV:-}" /opt/venv /opt/conda /opt/conda/envs/*; do
        "${folder:+$folder/bin/}python3" -c 'import importlib.util as u; exit(not u.find_spec("torch"))' 2>/dev/null &&
            echo "$folder" && return
    done
    return 0
}
