# shellcheck shell=sh
# Builds the current folder into $WHEELS, without isolation, so that it sees the image's torch.
rockyard-tool build-needs && exec python3 -m pip wheel -v --no-deps --no-build-isolation -w "$WHEELS" "$@" .
