# shellcheck shell=sh
# Builds the current folder into $WHEELS, without isolation, so that it sees the image's torch.
if [ ! -e setup.py ] && [ ! -e pyproject.toml ]; then
    # The option subdirectory starts at the source's top. The shallowest package is the likeliest.
    case $PWD in /src/*) top=/src ;; *) top=$PWD ;; esac
    for folder in "$top"/. "$top"/* "$top"/*/* "$top"/*/*/*; do
        if [ -e "$folder/setup.py" ] || [ -e "$folder/pyproject.toml" ]; then
            echo "error: the Python package is not here but in the folder ${folder#"$top"/}" && exit 1
        fi
    done
fi
rockyard-tool build-needs && exec python3 -m pip wheel -v --no-deps --no-build-isolation -w "$WHEELS" "$@" .
