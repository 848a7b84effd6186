# shellcheck shell=sh disable=SC2154
# requires: jobs/folder images/steadily images/spools
# What takes up space, and what holds it. $1 has a line for each run: its id and its folder. $2 is set for Docker's
# containerd store. The engine's command follows.
runs=$1 in_containerd=$2
shift 2
format='{{.ID}}|{{.Repository}}|{{.Tag}}|{{.Size}}|{{.CreatedAt}}'
images=$(steadily "$@" images --no-trunc --format "$format") || exit
# From version 29, Docker's client lists images without a name only when asked to.
images="$images
$(steadily "$@" images --no-trunc --filter dangling=true --format "$format")"
printf '%s\n' '@@ images' "$images"

volumes='@@ volumes{{println}}{{range .Volumes}}{{.Name}} {{.Links}} {{.Size}}{{println}}{{end}}'
cache='@@ cache{{println}}{{range .BuildCache}}{{json .}}{{println}}{{end}}'
# What was pulled by its digest is in neither list.
stored=${in_containerd:+"@@ stored{{println}}{{range .Images}}$format{{println}}{{end}}"}
ask_totals() {
    case $* in
    *podman*) totals=$(timeout 200 "$@" system df --verbose) && totals=$(echo '@@ volumes' && echo "$totals" | sed '1,/^VOLUME NAME/d') ;;
    *) totals=$(timeout 200 "$@" system df --verbose --format "$stored$volumes$cache") ;;
    esac 2>/dev/null
}
# Docker 20.10 serves one such request at a time, and any engine may trip over what is being deleted.
tries=0
until ask_totals "$@"; do
    if [ $? -eq 124 ] || [ $((tries += 1)) -ge 10 ]; then
        totals='@@ unmeasured' && break
    fi
    sleep 1
done
printf '%s\n' "$totals"

ids=$(printf '%s\n' "$images" "$totals" | grep -o -E '^(sha256:)?[0-9a-f]{64}\|' | tr -d '|' | sort -u)
echo '@@ layers'
# shellcheck disable=SC2086
[ -z "$ids" ] || steadily "$@" image inspect --format '{{.Id}} {{.Size}} {{range .RootFS.Layers}}{{.}} {{end}}' $ids 2>/dev/null
# Each line names its image, since several are asked at once.
echo '@@ history'
count=0
for id in $ids; do
    steadily "$@" history --no-trunc --human=false --format '{{.Size}}|{{.CreatedAt}}' "$id" 2>/dev/null |
        awk -v id="${id#sha256:}" '{ print id "|" $0; fflush() }' &
    [ $(((count += 1) % 8)) -gt 0 ] || wait
done
wait

# To start a container as the user, rootless Podman may have copied its whole image with other owners. No command tells.
echo '@@ copies'
case $1 in *podman)
    store=$("$@" info --format '{{.Store.GraphRoot}}')
    sed 's/{"id":/\n/g; $s/$/\n/' "$store/overlay-images/images.json" | sed -n 's/^"\([0-9a-f]*\)".*"mapped-layers":\[\([^]]*\)\].*/\1 \2/p' |
        tr '",' '  ' | while read -r id layers; do
        # shellcheck disable=SC2086
        echo "$id $(cd "$store/overlay" && "$@" unshare du -s -c -k $layers </dev/null | tail -n 1 | cut -f1)"
    done
    ;;
esac 2>/dev/null

containers=$("$@" ps --all --quiet)
echo '@@ used'
echo "$containers" | xargs -r "$@" container inspect --format '{{.Image}}' 2>/dev/null
echo '@@ mounts'
echo "$containers" | xargs -r "$@" container inspect --format '{{.Name}}|{{range .Mounts}}{{.Name}}|{{.Source}}|{{end}}' 2>/dev/null
echo '@@ built'
cat "$own_images" 2>/dev/null
echo '@@ containers'
"$@" ps --all --format '{{.Names}}'
echo '@@ homes'
"$@" volume ls --quiet 2>/dev/null | grep "^rockyard-home-$(id -u)-" | xargs -r "$@" volume inspect --format '{{.Name}} {{.CreatedAt}}'
# Each build's command has this name in it, whoever started it.
echo '@@ building'
grep -l -s -a -E 'add-host=rockyard-job[s]' /proc/[0-9]*/cmdline

# measure NAME PATH...: prints the bytes that only these hold, the time of their last change, and the name.
measure() {
    name=$1
    shift
    find "$@" -printf '%y %n %k %T@\n' 2>/dev/null | awk -v name="$name" '$1 == "d" || $2 == 1 { sum += $3 }
        $4 > last { last = $4 } END { if (NR) printf "%.0f %.0f %s\n", sum * 1024, last, name }'
}
echo '@@ synced'
for folder in "$HOME"/rockyard/*-[0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f]; do
    [ ! -d "$folder" ] || [ -L "$folder" ] || measure "${folder##*/}" "$folder"
done
echo '@@ runs'
printf '%s\n' "$runs" | while read -r id folder; do
    [ -z "$id" ] || measure "$id" "$folder/" "$jobs/$id/"
done
echo '@@ spools'
find_spools -type f -printf '%s %T@\n'
cd "$jobs" 2>/dev/null || exit 0
# When each build's builder ran, by this host's clock, and on which base.
echo '@@ builds'
grep -s -H -F -e '==> [build]' -e '==> [dockerfile]' -e '==> Building' -- */events | sed 's,/events:, began ,'
stat -c '%n ended %Y' -- */events 2>/dev/null | sed 's,/events,,'
grep -s -H ^baseId -- */base | sed 's,/base:, ,'
# What those builds have made or used: BuildKit's steps by their marks, and the legacy builder's images.
echo '@@ steps'
grep -s -h -o 'cached-as-[0-9a-f]*' -- */Dockerfile | sort -u
grep -s -l ' Step 1/' -- */events | sed 's/events$/log/' | xargs -r grep -s -a -h -o -E -e '---> [0-9a-f]{12}$' | cut -c6- | sort -u
echo '@@ jobs'
du -s -k -- */ 2>/dev/null
exit 0
