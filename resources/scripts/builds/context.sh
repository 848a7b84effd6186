# shellcheck shell=sh
# Readies the folder `context` for Podman, and packs it with the Dockerfile into context.tar for Docker, which as a snap
# can read no hidden folder. Builders put a file's mode and owner into their cache keys, so all users get the same.
pack_context() {
    cp Dockerfile context && find context -type f -exec chmod 644 {} + || return
    # BusyBox lacks these options.
    tar -c -f context.tar -C context --owner=0 --group=0 --numeric-owner --mtime=@0 . 2>/dev/null ||
        tar -c -f context.tar -C context .
}
