# shellcheck shell=sh
# pip-install REQUIREMENT...: pip builds a source package in an environment of its own, which would lack the image's
# PyTorch, or get CUDA's from the index. While pip runs, a hook lends the image's packages to those environments.
hook=$(python3 -c 'import site; print(site.getsitepackages()[0])')/rockyard-lend.pth
trap 'rm -f "$hook"' EXIT
if [ -s /opt/rockyard/held.txt ]; then
    ROCKYARD_PACKAGES=$(python3 -c 'import sys; print(":".join(filter(None, sys.path)))')
    export ROCKYARD_PACKAGES ROCKYARD_HOOK='if 1:
    import os, re, sys
    from importlib.machinery import PathFinder

    class ImagePackages:
        folders = os.environ["ROCKYARD_PACKAGES"].split(":")

        def find_spec(self, name, path=None, target=None):
            return None if path else PathFinder.find_spec(name, self.folders)

        # Only by name: a listing would make the plugins of the image a part of the build.
        def find_distributions(self, context):
            return PathFinder.find_distributions(type(context)(name=context.name, path=self.folders)) if context.name else []

    if "pip-build-env" in os.environ.get("PYTHONPATH", ""):
        sys.meta_path.append(ImagePackages())
    elif "--prefix" in sys.argv and "--" in sys.argv:
        # This pip fills such an environment.
        held = {line.split("==")[0] for line in open("/opt/rockyard/constraints.txt")}
        first = sys.argv.index("--") + 1
        sys.argv[first:] = [r for r in sys.argv[first:] if re.sub("[_.]", "-", re.match(r"[\w.-]*", r)[0]).lower() not in held]
        if len(sys.argv) == first:
            os._exit(0)'
    mkdir -p "${hook%/*}" && echo 'import os; exec(os.environ.get("ROCKYARD_HOOK", ""), {})' >"$hook" || exit
fi
python3 -m pip install --no-cache-dir "$@"
