# shellcheck shell=sh disable=SC2154
# What takes up space, and could go. The arguments are the engine's command. Follows jobs.sh.
echo '@@ images'
"$@" images --no-trunc --format '{{.ID}}|{{.Repository}}|{{.Tag}}|{{.Size}}|{{.CreatedSince}}' || exit
echo '@@ used'
"$@" ps --all --quiet | xargs -r "$@" container inspect --format '{{.Image}}' 2>/dev/null
echo '@@ totals'
case $* in *podman*) ;; *) timeout 60 "$@" system df --format '{{.Type}}|{{.Reclaimable}}' 2>/dev/null ;; esac
echo '@@ jobs'
cd "$jobs" 2>/dev/null || exit 0
for id in *; do
    [ ! -f "$id/job.json" ] || job_is_running "$id" || du -s -k "$id/"
done
exit 0
