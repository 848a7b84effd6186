# shellcheck shell=sh
# Installs what pyproject.toml asks for, apart from the packages that are held.
python3 -I -c 'if 1:
    import importlib, os, subprocess, sys
    from importlib.metadata import distributions
    from pip._vendor.packaging.requirements import Requirement
    toml = importlib.import_module("tomllib" if sys.version_info >= (3, 11) else "pip._vendor.tomli")
    text = open("pyproject.toml", encoding="utf-8").read() if os.path.exists("pyproject.toml") else ""
    system = toml.loads(text).get("build-system", {})
    have = lambda r: any(r.specifier.contains(d.version, True) for d in distributions(name=r.name))
    held = [line.split("==")[0] for line in open("/opt/rockyard/constraints.txt")]
    def install(names):
        missing = [str(r) for r in map(Requirement, names) if r.name not in held and (r.extras or not have(r))]
        if missing and subprocess.call([sys.executable, "-m", "pip", "install", *missing]): exit(1)
    install(["wheel"] + system.get("requires", ["setuptools"]))
    # These ask for CMake and Ninja only where those are missing. Asking setuptools would run setup.py twice.
    if system.get("build-backend") in ("scikit_build_core.build", "mesonpy"):
        importlib.invalidate_caches()
        install(importlib.import_module(system["build-backend"]).get_requires_for_build_wheel())'
