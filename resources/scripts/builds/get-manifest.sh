# shellcheck shell=sh disable=SC2154
# requires: builds/registry-get
# For a host without an engine: prints the manifest that the registry $1 has for the repository $2 under the tag $3.
get --fail --location --header "Accept: application/vnd.oci.image.index.v1+json, application/vnd.oci.image.manifest.v1+json, \
application/vnd.docker.distribution.manifest.list.v2+json, application/vnd.docker.distribution.manifest.v2+json" \
    "$repository/manifests/$3"
