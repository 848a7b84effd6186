# shellcheck shell=bash
# Makes Debian systems from packages: the starter's base, the lab's images and hosts, and clean systems to test in.

# debian_root OPTION... SUITE TARGET: mmdebstrap, with this machine's word on a mirror's dates. Testing and unstable
# expire within a week, and a mirror that lags is past that. The new system keeps the setting.
debian_root() {
    local -a settings
    mapfile -t settings < <(apt-config dump | sed -n 's/^Acquire::Check-/--aptopt=&/p')
    mmdebstrap --quiet --variant=apt --aptopt='Acquire::Retries "3"' "${settings[@]}" "$@"
}
