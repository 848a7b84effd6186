# shellcheck shell=sh
# Runs as root inside a new container, and gives the host's user a name and a home there.
# Arguments: name, uid, gid, home, then the ids of the devices' groups.
name=$1 uid=$2 gid=$3 home=$4
shift 4

name_group() {
    grep -q "^[^:]*:[^:]*:$2:" /etc/group || printf '%s:x:%s:\n' "$1" "$2" >>/etc/group
}

for group in "$@"; do name_group "gpu$group" "$group"; done
[ "$uid" -ne 0 ] || exit 0
name_group "$name" "$gid"

# The image or the engine may already give this uid another name or home. The file may be a mount, so write in place.
others=$(while IFS=: read -r user password id rest; do
    [ "$user" = "$name" ] || [ "$id" = "$uid" ] || printf '%s\n' "$user:$password:$id:$rest"
done </etc/passwd)
printf '%s\n%s\n' "$others" "$name:x:$uid:$gid::$home:$(command -v bash || echo /bin/sh)" >/etc/passwd || exit

# A home that is mounted from the host is the user's already, and stays as it is.
mkdir -p "$home" || exit
if [ "$(stat -c %u "$home")" != "$uid" ]; then
    chown "$uid:$gid" "$home"
    if [ -f /etc/skel/.bashrc ] && [ ! -e "$home/.bashrc" ]; then
        cp /etc/skel/.bashrc "$home" && chown "$uid:$gid" "$home/.bashrc"
    fi
fi
exit 0
