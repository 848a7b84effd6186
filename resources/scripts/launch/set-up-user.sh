# shellcheck shell=sh
# Runs as root inside a container at every launch, and gives the host's user a name, a home and a place for pip there.
# Arguments: name, uid, gid, home, the ids of the added groups, then the folders that the engine made for the user.
name=$1 uid=$2 gid=$3 home=$4 groups=$5
shift 5
packages=${PYTHONUSERBASE-}
PATH=${PATH#"$packages/bin:"}

name_group() {
    grep -q "^[^:]*:[^:]*:$2:" /etc/group || printf '%s:x:%s:\n' "$1" "$2" >>/etc/group
}

# as_user SCRIPT ARGUMENT... Root may not write to a home that is mounted over NFS.
as_user() {
    script=$1
    shift
    "$python" -I -S -c 'import os, sys
os.setgid(int(sys.argv[1])); os.setuid(int(sys.argv[2])); os.execv("/bin/sh", ["sh", "-e", "-c"] + sys.argv[3:])' \
        "$gid" "$uid" "$script" "$packages" "$@"
}

# shellcheck disable=SC2016
add_pip='mkdir -p "$0/bin"
printf "%s\n" "#!/bin/sh" "$1" | tee "$0/bin/pip" >"$0/bin/pip3"
chmod 755 "$0/bin/pip" "$0/bin/pip3"'

# A venv ignores the user's own packages, and this one is root's. So the user gets a venv on top of it, and the
# programs of each see the packages of both.
extend_venv() {
    for theirs in "$prefix"/lib/python3*/site-packages; do :; done
    site=${theirs#"$prefix"}
    [ -e "$theirs/00-rockyard.pth" ] ||
        printf '%s\n' "import os, site, sys; b = os.environ.get('PYTHONUSERBASE'); p = f'{b}$site'; not b or p in sys.path \
or not os.path.isdir(p) or (sys.path.insert(len(sys.path) - 1, p), site.addsitedir(p))" >"$theirs/00-rockyard.pth"
    # shellcheck disable=SC2016
    [ -e "$packages/pyvenv.cfg" ] || as_user "$add_pip"'
        mkdir -p "$0$2"
        echo "$3" >"$0$2/zz-image.pth"
        for program in python python3; do ln -s -f "$4" "$0/bin/$program"; done
        cp "$5/pyvenv.cfg" "$0"' 'exec "${0%/*}/python3" -m pip "$@"' "$site" \
        "import site, sys; '$theirs' in sys.path or site.addsitedir('$theirs')" "$(readlink -f "$python")" "$prefix"
}

give_pip_a_place() {
    python=$(command -v python3) && [ -n "$packages" ] || return 0
    prefix=$(readlink -f "${python%/bin/*}/")
    # Where uv and conda install by default.
    case $(readlink -f "$python") in /root/*) grep -q ' /root ' /proc/mounts || chmod a+x /root ;; esac
    if [ -f "$prefix/pyvenv.cfg" ]; then
        extend_venv
    elif [ -d "$prefix/conda-meta" ] && [ ! -e "$packages/bin/pip" ]; then
        # Conda often belongs to uid 1000. pip would then install there, and not into the home that lasts.
        # shellcheck disable=SC2016
        as_user "$add_pip" '[ "$1" != install ] || export PIP_USER=1; exec python3 -m pip "$@"'
    fi
}

for group in $groups; do name_group "host$group" "$group"; done
[ "$uid" -ne 0 ] || exit 0
name_group "$name" "$gid"

# The image or the engine may already give this uid another name or home. The file may be a mount, so write in place.
entry=$name:x:$uid:$gid::$home:$(command -v bash || echo /bin/sh)
if ! grep -q -x -F "$entry" /etc/passwd || [ "$(grep -c "^[^:]*:[^:]*:$uid:" /etc/passwd)" -gt 1 ]; then
    others=$(while IFS=: read -r user password id rest; do
        [ "$user" = "$name" ] || [ "$id" = "$uid" ] || printf '%s\n' "$user:$password:$id:$rest"
    done </etc/passwd)
    printf '%s\n' "$others" "$entry" >/etc/passwd || exit
fi

# A home that is mounted from the host is not among them, and stays as it is.
if [ $# -gt 0 ]; then
    [ -d "$home" ] || mkdir -p "$home" || exit
    if [ -f /etc/skel/.bashrc ] && [ ! -e "$home/.bashrc" ] && cp /etc/skel/.bashrc "$home"; then
        set -- "$@" "$home/.bashrc"
    fi
    chown -h "$uid:$gid" "$@" || exit
fi
give_pip_a_place
exit 0
