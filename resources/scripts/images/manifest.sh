# shellcheck shell=sh
# Prints the manifest of the archive that the engine makes of the image $1. The engine's command follows.
image=$1
shift
"$@" save "$image" | tar -x -O -f - manifest.json
