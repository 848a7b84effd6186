# shellcheck shell=sh
# requires: recipes/facts recipes/python recipes/apt
# Runs in a container of a base image, and describes it without importing anything that wants a GPU.
# The arguments are GPU targets to try its compiler on.
set +e
echo "system $(sed -n 's/^PRETTY_NAME="\(.*\)"$/\1/p' /etc/os-release 2>/dev/null)"
has_package_manager || echo lacksApt
PATH=/opt/rockyard/python/bin:$PATH
find_torch
hash -r

if command -v rocm-sdk >/dev/null; then
    layout=wheels
elif [ -e /opt/rocm/core/.info/version ]; then
    layout=core
elif [ -e /opt/rocm/.info/version ] || { [ -x /opt/rocm/bin/hipcc ] && [ "$(readlink -f /opt/rocm)" != /usr ]; }; then
    layout=folder
elif command -v hipcc >/dev/null; then
    layout=distribution
fi
[ -z "${layout-}" ] || printf '%s\n' "rocmLayout $layout" "rocmVersion $(rocm_version)" 'has:hip'
for library in /opt/rocm/lib/librocblas.so* /opt/rocm/core/lib/librocblas.so* /usr/lib/*/librocblas.so*; do
    [ ! -e "$library" ] || echo has:math
done

# Only the compiler's own word counts against it. Any other trouble is for the image's check to find.
unknown=
for target; do
    PATH=$PATH:/opt/rocm/bin:/opt/rocm/core/bin hipcc --offload-arch="$target" -x hip -fsyntax-only /dev/null 2>&1 |
        grep -q -E 'invalid target ID|unsupported HIP gpu architecture|cannot find ROCm device library for gfx' &&
        unknown="$unknown $target"
done
echo "unknownTargets$unknown"

python3 -I -c 'if 1:
    import importlib.metadata as m, importlib.util as u, os, runpy, sys, sysconfig
    print("python %d.%d" % sys.version_info[:2])
    managed = os.path.exists(sysconfig.get_path("stdlib") + "/EXTERNALLY-MANAGED")
    print("pythonKind", "venv" if sys.prefix != sys.base_prefix else "managed" if managed else "system")
    if any((d.metadata["Name"] or "").replace("_", "-").startswith("rocm-sdk-libraries") for d in m.distributions()):
        print("has:math")
    torch = u.find_spec("torch")
    if torch:
        print("torch", next((d.version for d in m.distributions(name="torch")), ""))
        path = os.path.dirname(torch.origin or "") + "/version.py"
        if not os.path.exists(path) or runpy.run_path(path).get("hip"):
            print("has:torch")' 2>/dev/null
exit 0
