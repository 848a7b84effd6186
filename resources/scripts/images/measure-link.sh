# shellcheck shell=sh
# Names the host's compressors on a line, then takes in all of standard input and prints $1 bytes.
for tool in zstd pigz gzip; do
    ! command -v $tool >/dev/null || printf '%s ' $tool
done
echo
cat >/dev/null
head -c "$1" /dev/zero
