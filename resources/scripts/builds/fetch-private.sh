# shellcheck shell=sh
# Runs in the base, for a builder without secret mounts. Takes the secret $1 from standard input, runs the commands $2,
# and prints the source that they have fetched as an archive.
mkdir -p /run/secrets /opt/rockyard/lib
cat >"/run/secrets/$1"
PATH=$PATH:/opt/rockyard/bin sh -c "$2" >&2
tar -C / -c src
