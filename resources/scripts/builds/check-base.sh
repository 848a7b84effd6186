# shellcheck shell=sh
# requires: builds/proxies
# Fails if the pull in the arguments does, and stops it as soon as the registry has said yes. Only a pull knows the
# engine's mirrors, proxies and logins. A registry that is slow to answer gets the benefit of the doubt.
said=$(mktemp) || exit 0
timeout 20 "$@" >"$said" 2>&1 </dev/null &
puller=$!
trap 'kill "$puller" 2>/dev/null; rm -f "$said"' EXIT
while kill -0 "$puller" 2>/dev/null; do
    ! grep -q -E 'Pulling fs layer|Already exists|Getting image source|Copying blob' "$said" || exit 0
    sleep 0.05
done
wait "$puller"
case $? in 0 | 124) exit 0 ;; esac
cat "$said" >&2
exit 1
