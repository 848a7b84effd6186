format: 1
name: python-git
template: true
group: Your packages
description: A Python package, built from its git repository into a wheel and installed.
verified: Built against stand-in repositories with a submodule and a C extension.

options:
  subdirectory: .

packages:
  - unless: python3 -m pip --version
    install: [python3-pip]
sourcePackages:
  - unless: >-
      ! find . -type f | grep -E '\.(c|cc|cpp|cu|hip|pyx)$' ||
      { command -v c++ && test -f "$(python3 -c 'import sysconfig; print(sysconfig.get_path("include"))')/Python.h"; }
    install: [build-essential, python3-dev]
env:
  PIP_BREAK_SYSTEM_PACKAGES: "1"

# GPU extensions compile against the base's own torch, which an isolated build can't see. So the build is not
# isolated, and what pyproject.toml asks for is installed first.
build:
  - cd ./{{option.subdirectory}}
  - >-
    python3 -c 'import importlib, os, sys;
    text = open("pyproject.toml", encoding="utf-8").read() if os.path.exists("pyproject.toml") else "";
    toml = importlib.import_module("tomllib" if sys.version_info >= (3, 11) else "pip._vendor.tomli");
    print("wheel", *toml.loads(text).get("build-system", {}).get("requires", ["setuptools"]), sep="\n")'
    >/tmp/requires.txt
  - python3 -m pip install -r /tmp/requires.txt
  - python3 -m pip wheel -v --no-deps --no-build-isolation -w /out/opt/rockyard/wheels/{{name}} .
uninstall:
  - rm -rf /opt/rockyard/wheels/{{name}}
# Forced, because pip keeps an installed copy that has the same version number. The second call adds dependencies.
install:
  - python3 -m pip install --no-cache-dir --force-reinstall --no-deps /opt/rockyard/wheels/{{name}}/*.whl
  - python3 -m pip install --no-cache-dir /opt/rockyard/wheels/{{name}}/*.whl

# Importing may need a GPU, so that is left to the recipe's own checks.
check:
  - name: "{{name}} is installed"
    run: python3 -m pip show "$(ls /opt/rockyard/wheels/{{name}} | cut -d- -f1)"
versionCommand: ls /opt/rockyard/wheels/{{name}} | cut -d- -f2
