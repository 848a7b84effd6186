# shellcheck shell=sh
# Runs as root inside a new container, and gives the host's user a name, a home and a place for pip there.
# Arguments: name, uid, gid, home, the ids of the devices' groups, then the folders that the engine made for the user.
name=$1 uid=$2 gid=$3 home=$4 groups=$5
shift 5
packages=${PYTHONUSERBASE-}
PATH=${PATH#"$packages/bin:"}

name_group() {
    grep -q "^[^:]*:[^:]*:$2:" /etc/group || printf '%s:x:%s:\n' "$1" "$2" >>/etc/group
}

# A venv ignores the user's own packages, and this one is root's. So the user gets a venv on top of it, and the
# programs of each see the packages of both.
extend_venv() {
    python=$(command -v python3) && [ -f "${python%/bin/*}/pyvenv.cfg" ] && [ -n "$packages" ] || return 0
    venv=$(readlink -f "${python%/bin/*}")
    for theirs in "$venv"/lib/python3*/site-packages; do :; done
    site=${theirs#"$venv"}
    printf '%s\n' "import os, site, sys; b = os.environ.get('PYTHONUSERBASE'); p = f'{b}$site'; not b or p in sys.path \
or not os.path.isdir(p) or (sys.path.insert(len(sys.path) - 1, p), site.addsitedir(p))" >"$theirs/00-rockyard.pth"
    [ ! -e "$packages/pyvenv.cfg" ] || return 0
    mkdir -p "$packages/bin" "$packages$site" || return 0
    echo "import site, sys; '$theirs' in sys.path or site.addsitedir('$theirs')" >"$packages$site/zz-image.pth"
    for program in python python3; do ln -s -f "$(readlink -f "$python")" "$packages/bin/$program"; done
    # shellcheck disable=SC2016
    printf '%s\n' '#!/bin/sh' 'exec "${0%/*}/python3" -m pip "$@"' | tee "$packages/bin/pip" >"$packages/bin/pip3"
    chmod 755 "$packages/bin/pip" "$packages/bin/pip3"
    cp "$venv/pyvenv.cfg" "$packages"
    chown -h "$uid:$gid" "${packages%/*}" && chown -h -R "$uid:$gid" "$packages"
}

for group in $groups; do name_group "gpu$group" "$group"; done
[ "$uid" -ne 0 ] || exit 0
name_group "$name" "$gid"

# The image or the engine may already give this uid another name or home. The file may be a mount, so write in place.
others=$(while IFS=: read -r user password id rest; do
    [ "$user" = "$name" ] || [ "$id" = "$uid" ] || printf '%s\n' "$user:$password:$id:$rest"
done </etc/passwd)
printf '%s\n%s\n' "$others" "$name:x:$uid:$gid::$home:$(command -v bash || echo /bin/sh)" >/etc/passwd || exit

# A home that is mounted from the host is not among them, and stays as it is.
if [ $# -gt 0 ]; then
    [ -d "$home" ] || mkdir -p "$home" || exit
    if [ -f /etc/skel/.bashrc ] && [ ! -e "$home/.bashrc" ] && cp /etc/skel/.bashrc "$home"; then
        set -- "$@" "$home/.bashrc"
    fi
    chown -h "$uid:$gid" "$@" || exit
fi
extend_venv
exit 0
