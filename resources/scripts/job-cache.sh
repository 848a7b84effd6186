# shellcheck shell=sh disable=SC2154,SC2034
# Layers that teammates have pushed. A build goes on without them. Follows registry-login.sh and pull.sh.

# fetch_cache IMAGE QUOTED_PULL_COMMAND QUOTED_ENGINE: for BuildKit, which reads what it may reuse from the image itself.
fetch_cache() {
    stop_if_signalled
    announce "Reusing layers of $1"
    [ ! -d secrets/.registry ] || use_login "$PWD/secrets/.registry" "$3"
    if watched pull "$2"; then
        cache_flags=--cache-from=$1 cache_image=$1
    else
        echo "There are none to be had, so everything is built here."
    fi
}

# share_layers FLAG...: for Podman, which has them from version 4.3.
share_layers() {
    engine build --help | grep -q -e --cache-to || return 0
    cache_flags=$*
    [ ! -d secrets/.registry ] || cache_flags="$cache_flags --authfile=secrets/.registry/config.json"
}
