# shellcheck shell=sh disable=SC2154,SC2034
# requires: inventory/registry-login images/progress
# Layers that teammates have pushed. A build goes on without them.

# fetch_cache IMAGE QUOTED_PULL_COMMAND QUOTED_ENGINE: for BuildKit, which reads what it may reuse from the image itself.
fetch_cache() {
    stop_if_signalled
    announce cache "Reusing layers of $1"
    [ ! -d secrets/.registry ] || use_login "$PWD/secrets/.registry" "$3"
    if watched pull "$2"; then
        cache_flags=--cache-from=$1 cache_image=$1
        # With the containerd store the build asks the registry itself. This adds a login, and keeps the user's settings.
        if [ -n "$in_containerd" ] && [ -d secrets/.registry ]; then
            DOCKER_AUTH_CONFIG=$(cat secrets/.registry/config.json) && export DOCKER_AUTH_CONFIG
        fi
    else
        echo "The registry has no shared layers for this build, so everything is built here."
    fi
}

# unseen_base IMAGE NAME: in the containerd store, BuildKit keys its cache by a base's manifest, and by its layers only
# if that manifest is new to it. Other stores use the layers alone. So that every build comes to the same keys, here and
# on a teammate's host, it starts from the same layers under a manifest that has never been seen.
unseen_base() {
    stop_if_signalled
    echo "FROM $1" | engine build --quiet --provenance=false --annotation "org.rockyard.job=$2" --tag "$2" - >/dev/null 2>&1 || return 0
    cache_flags="$cache_flags --build-context=$1=docker-image://$2" unseen_image=$2
}

# share_layers FLAG...: for Podman, which has them from version 4.3.
share_layers() {
    engine build --help | grep -q -e --cache-to || return 0
    cache_flags=$*
    [ ! -d secrets/.registry ] || cache_flags="$cache_flags --authfile=secrets/.registry/config.json"
}
