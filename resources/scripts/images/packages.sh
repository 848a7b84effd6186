# shellcheck shell=sh
# requires: recipes/facts recipes/python
# Runs in a container of any image, and prints what is installed in it without importing or changing anything.
set +e
echo '@@ packages'
version=$(rocm_version)
[ -z "$version" ] || echo "rocm:ROCm $version"
[ ! -e /var/lib/dpkg/status ] || awk '/^Package: / { name = $2 } /^Status: / { is_installed = $4 == "installed" }
    /^Version: / && is_installed { print "apt:" name, $2 }' /var/lib/dpkg/status
rpm -q -a --queryformat 'rpm:%{NAME} %{VERSION}-%{RELEASE}\n' 2>/dev/null

# Of several environments, the one with PyTorch counts. The first of two packages of one name is the one that is imported.
{
    has_torch python3 || sites_with_torch | head -n 1
    python3 -I -c 'import sys; print("\n".join(sys.path))' 2>/dev/null
} | while IFS= read -r site; do
    for file in "$site"/*.dist-info/METADATA "$site"/*.egg-info/PKG-INFO "$site"/*.egg-info; do
        [ ! -f "$file" ] || awk '{ sub(/\r$/, "") } /^Name: / { name = tolower($2); gsub(/[-_.]+/, "-", name) }
            /^Version: / { version = $2 } name != "" && version != "" { print "pip:" name, version; exit }' "$file"
    done
done | awk '!seen[$1]++'
echo '@@ lock'
head -c 1000000 /opt/rockyard/lock.json 2>/dev/null
printf '\n@@ end\n'
