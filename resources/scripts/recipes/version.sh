# shellcheck shell=sh
# version (DISTRIBUTION | --wheel-of COMPONENT): prints the version of a Python distribution, or fails.
if [ "$1" = --wheel-of ]; then
    set -- "/opt/rockyard/wheels/$2"/*.whl
    set -- "${1##*/}"
    set -- "${1%%-*}"
fi
python3 -I -c 'import importlib.metadata as m, sys; print(m.version(sys.argv[1]))' "$1"
