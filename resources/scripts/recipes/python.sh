# shellcheck shell=sh disable=SC2015,SC2016
# Makes python3 the interpreter that holds the base's PyTorch, for every user. Shared with the inspection of a base.
# /opt/rockyard/python/bin is first on the PATH.

# Without root's own packages, which no other user would see.
has_torch() (
    cd / && "$1" -s -c 'import importlib.util as u; exit(not u.find_spec("torch"))' 2>/dev/null
)

# The caches of conda and uv hold unpacked packages too.
sites_with_torch() {
    find / -xdev -maxdepth 10 \( -name pkgs -o -name .cache -o -name include -o -name node_modules -o -path /usr/share \) -prune \
        -o -type d \( -name site-packages -o -name dist-packages \) -prune -print 2>/dev/null | sort | while IFS= read -r site; do
        for mark in "$site"/torch "$site"/torch-[0-9]* "$site"/torch.egg-link; do
            [ ! -e "$mark" ] || { echo "$site" && break; }
        done
    done
}

use_python() {
    rm -rf /opt/rockyard/python && mkdir -p /opt/rockyard || return
    case $1 in
    /usr/bin/* | /usr/local/bin/* | /bin/*) mkdir -p /opt/rockyard/python/bin && ln -s "$1" /opt/rockyard/python/bin/python3 ;;
    *) ln -s "${1%/bin/*}" /opt/rockyard/python ;;
    esac
}

# use_site FOLDER: it belongs to an environment, or else to the system's Python of that version.
use_site() {
    prefix=${1%/lib*/python*} name=${1%/*}
    case $prefix in
    */.local | /usr | /usr/local)
        python=$(command -v "${name##*/}") || return
        has_torch "$python" || "$python" -c 'import site, sys, os; folder = site.getsitepackages()[0]
os.makedirs(folder, exist_ok=True); open(folder + "/rockyard-base.pth", "w").write("import site; site.addsitedir(%r)\n" % sys.argv[1])' "$1"
        ;;
    *) python=$prefix/bin/python3 ;;
    esac
    has_torch "$python" && use_python "$python"
}

# activated_in HOME: the python3 of a terminal of that home's user.
activated_in() {
    HOME=$1 timeout -s KILL 20 bash -l -i -c '. ~/.bashrc; echo; echo "@@$(command -v python3)"' </dev/null 2>/dev/null |
        sed -n 's/^@@//p'
}

# Of several, the one that the base activates wins.
find_torch() {
    ! has_torch python3 && sites=$(sites_with_torch) && [ -n "$sites" ] || return 0
        for python in "${VIRTUAL_ENV:-/none}/bin/python3" /root /home/* "${CONDA_PREFIX:-/none}/bin/python3" /opt/venv/bin/python3; do
        [ ! -d "$python" ] || python=$(activated_in "$python")
        ! has_torch "$python" || { use_python "$python" && return; }
    done
echo "$sites" | while IFS= read -r site; do
        ! use_site "$site" || break
    done
}

# uv makes environments without it.
lacks_pip() {
    python3 -c 'import importlib.util as u, sys; exit(sys.prefix == sys.base_prefix or bool(u.find_spec("pip")))' 2>/dev/null
}

# uv, pyenv and conda install under /root by default, which is closed to other users.
open_python_to_all() {
    (cd / && python3 -s -c 'import importlib.util as u, os, sys
torch = u.find_spec("torch")
for path in [sys.executable, *sys.path, os.path.dirname(torch and torch.origin or "")]:
    if os.path.exists(path): print(os.path.realpath(path))' 2>/dev/null) | while IFS= read -r path; do
        find "$path" -maxdepth 1 ! -name '.*' ! -path /root ! -perm -go=r -exec chmod -R a+rX {} +
        while [ -n "$path" ]; do
            echo "$path"
            path=${path%/*}
        done
    done | sort -u | tr '\n' '\0' | xargs -0 -r sh -c 'find "$@" -maxdepth 0 -type d ! -perm -go=x -exec chmod a+x {} +' sh
}
