# shellcheck shell=sh
# install-wheels COMPONENT[:no-deps]...
# Forced, because pip keeps an installed copy that has the same version number. Dependencies come afterwards,
# a wheel at a time, so that two which disagree don't stop each other.
all=$(for name; do echo "/opt/rockyard/wheels/${name%:*}"/*.whl; done)
cd / || exit
# shellcheck disable=SC2086
python3 -m pip install --no-cache-dir --force-reinstall --no-deps $all || exit
for name; do
    [ "$name" = "${name%:no-deps}" ] || continue
    python3 -I -S -c 'if 1:
        import sys, zipfile
        texts = [z.read(n) for z in map(zipfile.ZipFile, sys.argv[1:]) for n in z.namelist() if n.endswith("-info/METADATA")]
        sys.exit(any(b"\nRequires-Dist:" in text for text in texts))' "/opt/rockyard/wheels/$name"/*.whl ||
        python3 -m pip install --no-cache-dir "/opt/rockyard/wheels/$name"/*.whl || exit
done
