# shellcheck shell=sh disable=SC2154
# requires: jobs/folder images/steadily
# Removes the nameless images in which the legacy builder and Podman have kept the steps that job $1 ran. The engine's
# command follows. It refuses one that another image or a container needs.
log=$jobs/$1/log
shift
LC_ALL=C awk '{ sub(/^.\[0m/, "") } /^(Step|(\[[0-9\/]+\] )?STEP) [0-9]/ { is_new = $0 !~ /: FROM / } /^ ?-+> Using cache/ { is_new = 0 }
    is_new && /^ ?--+> [0-9a-f]+$/ { made[++count] = $2 } END { while (count) print made[count--] }' "$log" | while read -r id; do
    [ "$(steadily "$@" image inspect --format '{{len .RepoTags}}' "$id")" != 0 ] || "$@" rmi --no-prune "$id"
done >/dev/null 2>&1
exit 0
