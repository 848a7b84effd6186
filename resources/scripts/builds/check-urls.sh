# shellcheck shell=sh
# Prints each URL of the arguments whose server says that it has no such file, all asked at once.
is_missing() {
    if command -v curl >/dev/null; then
        curl --silent --location --max-time 10 --range 0-0 --max-filesize 1000000 --output /dev/null \
            --write-out ' %{http_code} ' --url "$1"
    else
        wget -q -S -T 10 --spider -- "$1" 2>&1 | grep 'HTTP/' | tail -n 1
    fi | grep -q -E ' (404|410) '
}

for url in "$@"; do
    { ! is_missing "$url" || printf '%s\n' "$url"; } &
done
wait
