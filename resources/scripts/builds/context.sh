# shellcheck shell=sh
# Packs the Dockerfile and the folder `context` into context.tar. Builders put a file's mode and owner into their cache
# keys, and in an archive those can be the same for all users. Docker as a snap could not read the job's folder either.
pack_context() {
    cp Dockerfile context && find context -type f -exec chmod 644 {} + || return
    # BusyBox lacks these options.
    tar -c -f context.tar -C context --owner=0 --group=0 --numeric-owner --mtime=@0 . 2>/dev/null ||
        tar -c -f context.tar -C context .
}
