# shellcheck shell=sh disable=SC2154
# The job itself: fetch the base, build, check, tag. It runs detached in the job's folder, with the log as its
# output. Follows jobs.sh. steps.sh defines `engine` and calls the functions below.

# A cancel signals the whole process group, and this shell must live to record it.
signalled=
trap signalled=yes TERM
identity_of $$ >process
mv job.json.new job.json

failed_check=
image_id=

# Keeps the log's distinct warnings, without BuildKit's line prefixes and colours.
collect_warnings() {
    # Cached steps print nothing, but an earlier job that made this very image has seen their warnings.
    earlier=$(grep -l -s -x "imageId ${image_id:-none}" ../*/outcome | head -n 1)
    [ -n "$earlier" ] && cp "${earlier%/*}/warnings" warnings && return
    grep -a -E '(WARNING|[Ww]arning)( at [^:]*)?:|^(#[0-9]+ [0-9.]+ )?W: ' log |
        sed -E "s/$(printf '\033')\[[0-9;]*m//g; s/^#[0-9]+ [0-9.]+ //; s/^checking .*\.\.\. //" | cut -c1-300 |
        awk '!seen[$0]++ { print "- " $0; if (++count == 200) exit }' >warnings
}

# finish STATE PHASE
finish() {
    state=$1
    if [ "$state" != succeeded ] && [ -e cancelled ]; then
        state=cancelled
        engine rmi --no-prune "$own_tag" >/dev/null 2>&1
        image_id=
    elif [ "$state" != succeeded ] && [ -n "$signalled" ]; then
        # A shutdown is no fault of the recipe. With no outcome, the job reads as interrupted.
        exit
    fi
    collect_warnings
    echo "==> Build $state"
    printf '%s\n' "state $state" "phase $2" "imageId $image_id" "finishedAt $(date +%s)" >outcome.new
    mv outcome.new outcome
    exit
}

stop_if_cancelled() {
    [ ! -e cancelled ] || finish cancelled ''
}

# fetch_base IMAGE NAME_TO_PULL
fetch_base() {
    engine image inspect "$1" >/dev/null 2>&1 && return
    echo "==> Pulling $2"
    engine pull "$2" || finish failed pull
}

# build_image COMMAND...
build_image() {
    stop_if_cancelled
    echo "==> Building"
    "$@" <Dockerfile || finish failed build
    # A stopped Podman can exit with 0 and no image.
    image_id=$(engine image inspect --format '{{.Id}}' "$own_tag") || finish failed build
    : >results
}

# run_check NUMBER TITLE COMMAND...
run_check() {
    stop_if_cancelled
    number=$1
    printf '==> Check %s: %s\n' "$number" "$2"
    shift 2
    if "$@"; then result=passed; else result=failed failed_check=yes; fi
    printf '\n==> Check %s %s\n' "$number" "$result"
    echo "check$number $result" >>results
}

# skip_check NUMBER TITLE
skip_check() {
    printf '==> Check %s skipped, for want of a GPU that fits: %s\n' "$1" "$2"
    echo "check$1 skipped" >>results
}

# record KEY COMMAND...: keeps the first line that the command prints.
record() {
    stop_if_cancelled
    key=$1
    shift
    printf '%s %s\n' "$key" "$("$@" 2>/dev/null | head -n 1 | cut -c1-500)" >>results
}

# tag_image TAG
tag_image() {
    stop_if_cancelled
    [ -z "$failed_check" ] || finish failed check
    echo "==> Tagging $1"
    engine tag "$image_id" "$1" || finish failed tag
    engine rmi "$own_tag" >/dev/null
    finish succeeded ''
}

# shellcheck source=/dev/null
. ./steps.sh
