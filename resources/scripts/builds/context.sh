# shellcheck shell=sh
# Packs the Dockerfile and the folder `context` into context.tar. Builders put a file's mode and owner into their cache
# keys, and in an archive those can be the same for all users. Docker as a snap could not read the job's folder either.
pack_context() {
    cp Dockerfile context && find context -type f -exec chmod 644 {} + || return
    # BusyBox lacks these options.
    tar -c -f context.tar -C context --owner=0 --group=0 --numeric-owner --mtime=@0 . 2>/dev/null ||
        tar -c -f context.tar -C context . || return
    # What came from the user's computer keeps its execute bits, and its times, which make and wheels need.
    [ -z "${from_computer-}" ] || [ ! -d "$from_computer/sent" ] ||
        tar -r -f context.tar -C "$from_computer" --owner=0 --group=0 --numeric-owner --hard-dereference ./sent
}
