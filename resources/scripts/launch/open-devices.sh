# shellcheck shell=sh
# Runs inside a container, and prints those of the devices in its arguments that open.
for device; do
    if [ -c "$device" ] && true 3<>"$device"; then echo "$device"; fi
done
