# shellcheck shell=sh
# write-lock FILE: writes the image's lock on one line, from the pins in that file, the base and what is installed.
{
    sed 's/^ *//; $d' "$1" | tr -d '\n'
    printf ',"baseId":"%s","baseDigest":"%s","packages":{' "${ROCKYARD_BASE%% *}" "${ROCKYARD_BASE#* }"
    rockyard-tool list-packages | tr -d '\\"' | awk '{ printf "%s\"%s\":\"%s\"", (NR > 1 ? "," : ""), $1, $2 }'
    echo '}}'
} >/opt/rockyard/lock.json || exit
# Every user of the image may call a helper, whatever its mode in the context.
chmod -R a+rX /opt/rockyard/lib
