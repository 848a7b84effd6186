# shellcheck shell=sh
# requires: recipes/facts
# rockyard-tool, which every image has. docs/catalog-entries.md lists what entries may call.
own=/opt/rockyard

# For each Python distribution: its name, its version, pip or wheel (from a file), and a checksum of its files.
distributions() {
    ! command -v python3 >/dev/null || python3 -I -c 'if 1:
        import importlib.metadata as m, re, zlib
        found = {re.sub(r"[-_.]+", "-", d.metadata["Name"] or "").lower(): d for d in list(m.distributions())[::-1]}
        for name, d in sorted(found.items()):
            files = zlib.crc32("".join(re.findall("sha256=[^,]*", d.read_text("RECORD") or "")).encode())
            if name: print(name, d.version, "wheel" if d.read_text("direct_url.json") else "pip", files)'
}

packages() {
    # shellcheck disable=SC2016 # dpkg-query expands these.
    dpkg-query -W -f '${db:Status-Status} apt:${Package} ${Version}\n' 2>/dev/null | sed -n 's/^installed //p' | uniq
    distributions | awk '{ print $3 ":" $1, $2 }'
}

guarded() {
    distributions | grep -E '^(torch|torchvision|torchaudio|([a-z-]*-)?triton(-rocm)?|rocm|rocm-sdk-[^ ]*|jax|jaxlib|jax-rocm[^ ]*) '
}

command=$1
shift
case $command in
rocm-path) rocm_path ;;
rocm-version) rocm_version ;;
version) python3 -I -c 'import importlib.metadata as m, sys; print(m.version(sys.argv[1]))' "$1" ;;
edit)
    script=$1
    shift
    for file; do
        before=$(cksum <"$file") && sed -E -i -e "$script" "$file" || exit
        [ "$before" != "$(cksum <"$file")" ] || { echo "error: the edit '$script' found nothing in $file" && exit 1; }
    done
    ;;
build-needs)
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
    ;;
build-wheel) "$0" build-needs && exec python3 -m pip wheel -v --no-deps --no-build-isolation -w "$WHEELS" "$@" . ;;
develop)
    # setuptools' usual import hook loses to a folder of the package's name, which a checkout in the workspace often is.
    if ! grep -s '^ *build-backend' pyproject.toml | grep -q -v setuptools &&
        [ "$("$0" version setuptools 2>/dev/null | cut -d. -f1)" -ge 64 ] 2>/dev/null; then
        export PIP_CONFIG_SETTINGS=editable_mode=compat
    fi
    # Through the user's own pip, which knows where their packages go.
    [ ! -x "${PYTHONUSERBASE-/none}/bin/pip" ] || exec "$PYTHONUSERBASE/bin/pip" install --no-deps --no-build-isolation --editable .
    exec python3 -m pip install --no-deps --no-build-isolation --editable .
    ;;
uninstall-wheels)
    cd "$own/wheels/$1" 2>/dev/null || exit 0
    for wheel in *.whl; do python3 -m pip uninstall --yes "${wheel%%-*}" || exit; done
    rm -r "$own/wheels/$1"
    ;;
install-wheels)
    # Forced, because pip keeps an installed copy that has the same version number. Dependencies come afterwards,
    # a wheel at a time, so that two which disagree don't stop each other.
    all=$(for name; do echo "$own/wheels/${name%:*}"/*.whl; done)
    cd / || exit
    # shellcheck disable=SC2086
    python3 -m pip install --no-cache-dir --force-reinstall --no-deps $all || exit
    for name; do
        [ "$name" = "${name%:no-deps}" ] || continue
        python3 -I -S -c 'if 1:
            import sys, zipfile
            texts = [z.read(n) for z in map(zipfile.ZipFile, sys.argv[1:]) for n in z.namelist() if n.endswith("-info/METADATA")]
            sys.exit(any(b"\nRequires-Dist:" in text for text in texts))' "$own/wheels/$name"/*.whl ||
            python3 -m pip install --no-cache-dir "$own/wheels/$name"/*.whl || exit
    done
    ;;
follow-links)
    # Builders can't copy a folder over a link to one, such as /bin or AMD's /opt/rocm. So its files go where that leads.
    cd /out || exit
    find . -depth -mindepth 1 -type d | while IFS= read -r folder; do
        [ -L "${folder#.}" ] || continue
        [ -d "${folder#.}" ] || continue
        real=$(readlink -f "${folder#.}")
        case $real in /out/* | /src/* | /tmp/* | "${folder#.}"/*) continue ;; esac
        mkdir -p ".$real" && cp -a -l -f "$folder/." ".$real" && rm -rf "$folder" || exit
    done
    ;;
let-pip-upgrade)
    # Ubuntu's pip stops at an apt package that it can't uninstall. With an empty file list, it installs beside it.
    for folder in /usr/lib/python3/dist-packages/*.dist-info; do
        [ ! -d "$folder" ] || [ -e "$folder/RECORD" ] || : >"$folder/RECORD"
    done
    ;;
start)
    "$0" let-pip-upgrade
    [ ! -d /etc/apt/apt.conf.d ] ||
        echo "DPkg::Post-Invoke {\"$own/bin/rockyard-tool let-pip-upgrade || true\";};" >/etc/apt/apt.conf.d/90rockyard
    # The base may be one that Rockyard built.
    rm -rf $own/wheels $own/editable && : >$own/constraints.txt || exit
    folder=$(other_python)
    [ -z "$folder" ] || ln -s -f -n "$folder" $own/python
    ;;
hold)
    # ROCm's Triton has other names than the usual one, whose files would overwrite it.
    guarded | awk -v free=" $* " '!index(free, " " $1 " ") && !($1 ~ /triton/ && free ~ / triton /)' >$own/held.txt
    awk '{ print $1 "==" $2 } $1 ~ /triton/ { names[$1] }
        END { for (name in names) if (!("triton" in names)) print "triton==0" }' $own/held.txt >$own/constraints.txt
    ;;
verify)
    [ -s $own/held.txt ] || exit 0
    guarded | awk 'NR == FNR { held[$1] = $2; files[$1] = $4; if ($1 ~ /triton/) triton = $2; next }
        { now[$1] = $2; if ($1 in files && files[$1] == $4) delete held[$1] }
        $1 ~ /triton/ && triton && !($1 in files) { held[$1] = triton }
        END {
            for (name in held) {
                print "error: " name " " held[name] " for ROCm was swapped for " (name in now ? now[name] : "nothing")
                failed = 1
            }
            exit failed
        }' $own/held.txt -
    ;;
restore)
    # What can't be had is left, and the job's report names it.
    differing=$(packages | grep -v -x -F -f - $own/wanted.txt)
    rm $own/wanted.txt
    apt=$(echo "$differing" | sed -n 's/^apt:\([a-z0-9].*\) /\1=/p')
    pip=$(echo "$differing" | sed -n 's/^pip:\([a-z0-9].*\) /\1==/p')
    # shellcheck disable=SC2086
    install_each() {
        wanted=$1
        shift
        [ -z "$wanted" ] || "$@" $wanted || for each in $wanted; do "$@" "$each"; done
    }
    set -f
    [ -z "$apt" ] || apt-get update
    install_each "$apt" env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-remove --allow-downgrades --no-install-recommends
    install_each "$pip" python3 -m pip install --no-cache-dir --no-deps
    set +f
    [ -z "$apt" ] || rm -rf /var/lib/apt/lists/*
    ;;
write-lock)
    {
        printf '%s,"baseId":"%s","baseDigest":"%s","packages":{' "${1%?}" "${ROCKYARD_BASE%% *}" "${ROCKYARD_BASE#* }"
        packages | tr -d '\\"' | awk '{ printf "%s\"%s\":\"%s\"", (NR > 1 ? "," : ""), $1, $2 }'
        echo '}}'
    } >$own/lock.json
    ;;
*) echo "rockyard-tool has no command '$command'" >&2 && exit 2 ;;
esac
