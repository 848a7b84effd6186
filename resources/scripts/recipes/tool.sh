# shellcheck shell=sh disable=SC1091,SC2086
# rockyard-tool COMMAND: this file has the commands that every stage uses. Any other is the file of its name beside it,
# which a stage gets just before its first use, so that a change to it repeats no earlier step.
. /opt/rockyard/lib/facts.sh
. /opt/rockyard/lib/apt.sh
own=/opt/rockyard command=$1
shift
case $command in
rocm-path) rocm_path ;;
rocm-version) rocm_version ;;
has-python-headers) test -f "$(python3 -c 'import sysconfig; print(sysconfig.get_path("include"))')/Python.h" ;;
need)
    # need ('PACKAGE...' [--unless TEST])...: asks the network only for what the image lacks.
    missing=
    while [ $# -gt 0 ]; do
        packages=$1 test="has_packages $1"
        shift
        [ "$1" != --unless ] || { test=$2 && shift 2; }
        (eval "$test") >/dev/null 2>&1 || missing="$missing $packages"
    done
    # uv makes environments without pip, and they don't see the distribution's.
    if [ "${missing#* python3-pip}" != "$missing" ] && python3 -c 'import sys; exit(sys.prefix in ("/usr", "/usr/local"))' 2>/dev/null; then
        python3 -m ensurepip >/dev/null 2>&1 || { install_missing python3-venv && python3 -m ensurepip; } || exit
        missing=${missing%% python3-pip*}${missing#* python3-pip}
    fi
    [ -z "$missing" ] || install_missing $missing
    ;;
let-pip-upgrade)
    # Ubuntu's pip stops at an apt package that it can't uninstall. With an empty file list, it installs beside it.
    for folder in /usr/lib/python3/dist-packages/*.dist-info; do
        [ ! -d "$folder" ] || [ -e "$folder/RECORD" ] || : >"$folder/RECORD"
    done
    ;;
start)
    # No file of a build context need be executable, since not every way of passing it on keeps that.
    mkdir -p $own/bin
    for name in tool:tool sh:shell step:step; do
        printf '#!/bin/sh\n. %s\n' "$own/lib/${name#*:}.sh" >"$own/bin/rockyard-${name%:*}"
    done
    chmod 755 $own/bin/* && rockyard-tool let-pip-upgrade && after_each_install "$own/bin/rockyard-tool let-pip-upgrade"
    # The base may be one that Rockyard built.
    rm -rf $own/wheels $own/editable && : >$own/constraints.txt || exit
    . /opt/rockyard/lib/python.sh
    find_torch && hash -r && { lacks_pip && python3 -m ensurepip >/dev/null 2>&1; open_python_to_all; }
    ;;
*)
    [ -f "$own/lib/$command.sh" ] || { echo "rockyard-tool has no command '$command'" >&2 && exit 2; }
    exec /bin/sh "$own/lib/$command.sh" "$@"
    ;;
esac
