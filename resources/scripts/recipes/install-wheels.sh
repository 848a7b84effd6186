# shellcheck shell=sh
# install-wheels COMPONENT[:no-deps]...
# Their files are in place, as unpack-wheels has left them. This deletes what only an older version had, and adds their
# records. Where an older version is installed in another way, pip does it all. Dependencies come afterwards, a wheel at a
# time, so that two which disagree don't stop each other.
cd / || exit
left=$(python3 -I - "$@" 2>/dev/null <<'PYTHON'
import glob, importlib.metadata as metadata, os, pathlib, shutil, sys

def files_of(distribution):
    return {os.path.abspath(distribution.locate_file(file)) for file in distribution.files or []}

def delete(path):
    folder, name = os.path.split(path)
    compiled = glob.glob(glob.escape(f"{folder}/__pycache__/{name[:-3]}") + ".*.pyc") if name.endswith(".py") else []
    for each in compiled + [path]:
        try:
            os.remove(each)
            os.removedirs(os.path.dirname(each))
        except OSError:
            pass

moves, older, left = [], [], []
for component in (word.split(":")[0] for word in sys.argv[1:]):
    held = f"/opt/rockyard/wheels/{component}/.records"
    records = list(pathlib.Path(held).rglob("*.dist-info"))
    places = [str(record)[len(held):] for record in records]
    sites = {os.path.realpath(os.path.dirname(place)) for place in places}
    found = [old for record in records for old in metadata.distributions(name=record.name.split("-")[0])]
    is_plain = all(old.read_text("RECORD") and os.path.realpath(old.locate_file("")) in sites for old in found)
    if records and is_plain and sites <= set(map(os.path.realpath, sys.path)):
        moves += zip(records, places)
        older += found
    else:
        left += glob.glob(f"/opt/rockyard/wheels/{component}/*.whl") or [f"/opt/rockyard/wheels/{component}/*.whl"]
real = lambda path: os.path.join(os.path.realpath(os.path.dirname(path)), os.path.basename(path))
stale = {real(path) for old in older for path in files_of(old)}
for record, place in moves:
    shutil.rmtree(place, ignore_errors=True)
    shutil.copytree(record, place)
    stale -= set(map(real, files_of(metadata.Distribution.at(place))))
for path in stale:
    delete(path)
print(*left)
PYTHON
) || left=$(for name; do echo "/opt/rockyard/wheels/${name%:*}"/*.whl; done)
# Forced, because pip keeps an installed copy that has the same version number.
# shellcheck disable=SC2086
[ -z "$left" ] || python3 -m pip install --no-cache-dir --force-reinstall --no-deps $left || exit
for name; do
    [ "$name" = "${name%:no-deps}" ] || continue
    python3 -I -S -c 'if 1:
        import sys, zipfile
        texts = [z.read(n) for z in map(zipfile.ZipFile, sys.argv[1:]) for n in z.namelist() if n.endswith("-info/METADATA")]
        sys.exit(any(b"\nRequires-Dist:" in text for text in texts))' "/opt/rockyard/wheels/$name"/*.whl ||
        python3 -m pip install --no-cache-dir "/opt/rockyard/wheels/$name"/*.whl || exit
done
