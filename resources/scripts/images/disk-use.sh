# shellcheck shell=sh disable=SC2154
# requires: jobs/folder images/sizes images/steadily
# What takes up space, and could go. $1 is set for Docker's containerd store. The engine's command follows.
in_containerd=$1
shift
format='{{.ID}}|{{.Repository}}|{{.Tag}}|{{.Size}}|{{.CreatedSince}}'
images=$(steadily "$@" images --no-trunc --format "$format") || exit
# From version 29, Docker's client lists images without a name only when asked to.
images="$images
$(steadily "$@" images --no-trunc --filter dangling=true --format "$format")"
printf '%s\n' '@@ images' "$images"
if [ -n "$in_containerd" ]; then
    # What was pulled by its digest is in neither list.
    stored=$(timeout 120 "$@" system df --verbose --format "{{range .Images}}$format{{println}}{{end}}" 2>/dev/null)
    printf '%s\n' '@@ stored' "$stored" '@@ sizes'
    list_sizes "$images
$stored" "$@"
fi
echo '@@ used'
"$@" ps --all --quiet | xargs -r "$@" container inspect --format '{{.Image}}' 2>/dev/null
echo '@@ built'
cat "$own_images" 2>/dev/null
echo '@@ containers'
"$@" ps --all --format '{{.Names}}'
echo '@@ totals'
case $* in *podman*) ;; *) timeout 60 "$@" system df --format '{{.Type}}|{{.Reclaimable}}' 2>/dev/null ;; esac
# Each build's command has this name in it, whoever started it.
echo '@@ building'
grep -l -s -a -E 'add-host=rockyard-job[s]' /proc/[0-9]*/cmdline
echo '@@ jobs'
cd "$jobs" 2>/dev/null || exit 0
for id in *; do
    [ ! -f "$id/job.json" ] || job_is_running "$id" || du -s -k "$id/"
done
exit 0
