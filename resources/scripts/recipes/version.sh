# shellcheck shell=sh
# version DISTRIBUTION: prints the version of a Python distribution, or fails.
python3 -I -c 'import importlib.metadata as m, sys; print(m.version(sys.argv[1]))' "$1"
