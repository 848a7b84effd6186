# shellcheck shell=sh
# Prints the page at the URL $1, with whichever tool the host has.
if command -v curl >/dev/null; then
    exec curl --silent --show-error --fail --location --max-time 50 --url "$1"
elif command -v wget >/dev/null; then
    exec wget -q -T 50 -O - -- "$1"
fi
exec python3 -c 'import sys, urllib.request as r; sys.stdout.buffer.write(r.urlopen(sys.argv[1], None, 50).read())' "$1"
