# shellcheck shell=sh disable=SC2154
# requires: recipes/open-files images/sizes images/names builds/watch builds/queue builds/overflow builds/shared-layers builds/context builds/proxies builds/triggers
# The job itself: fetch the base, build, check, tag. It runs detached in the job's folder, with the log as its
# output. steps.sh names the engine, and calls the functions below.

# A cancel signals the whole process group, and this shell must live to record it.
signalled=
trap signalled=yes TERM
# As files/freeze.sh has left it.
from_computer=$HOME/.local/state/rockyard/sources/jobs/${PWD##*/}
trap 'rm -rf secrets source.tar context.tar reserve "$from_computer"; leave_queue' EXIT
# Room for the outcome, should the disk fill up.
head -c 262144 /dev/zero >reserve
identity_of $$ >process
[ -n "${on_slurm-}" ] || mv job.json.new job.json

if proxy_has_password; then
    (umask 077 && mkdir -p secrets && printf '%s\n' 's|\(://[^/:@ ]*\):[^/ ]*@|\1:***@|g' >>secrets/.mask)
fi

image_id='' image_bytes='' own_base=''
# builds/shared-layers.sh and slurm/build.sh may set these.
cache_flags='' cache_image='' unseen_image='' is_being_ended=false keep_image=: at_names=''

# Keeps the log's distinct warnings, without BuildKit's line prefixes and colours.
collect_warnings() {
    # Cached steps print nothing, but an earlier job that made this very image has seen their warnings.
    earlier=$(grep -l -s -x "imageId ${image_id:-none}" "$jobs"/*/outcome | head -n 1)
    [ -n "$earlier" ] && cp "${earlier%/*}/warnings" warnings && return
    LC_ALL=C grep -a -F -e WARNING -e arning -e 'W: ' -e 'GPU_TARGETS was not set' log | cut -c1-1000 |
        grep -a -E '(WARNING|[Ww]arning)( at [^:]*)?:|^(#[0-9]+ [0-9.]+ )?W: |GPU_TARGETS was not set' |
        grep -a -v -E '^(.\[0m)?(#[0-9]+ (\[|ERROR)|Step [0-9]+/|\[[0-9]+/[0-9]+\] STEP | > \[| +[0-9]+ \| |The command .|executor failed|ERROR: failed to |Error: .*at STEP )' |
        sed -E "s/$(printf '\033')\[[0-9;]*m//g; s/^#[0-9]+ [0-9.]+ //; s/^checking .*\.\.\. //" | cut -c1-300 |
        awk '!seen[$0]++ { print "- " $0; if (++count == 200) exit }' >warnings
}

# drop_own_tag FLAG...: a cancel's signal can end the engine's client, and a check's container takes a moment to go.
drop_own_tag() {
    tries=0
    until said=$(steadily engine rmi "$@" "$own_tag" 2>&1) || [ $((tries += 1)) -ge 20 ]; do
        case $said in *'o such image'* | *'not known'*) return ;; esac
        sleep 0.2
    done
}

# A quota shows in no count of free blocks, so only writing tells.
has_room=yes
note_room() {
    head -c 1048576 /dev/zero 2>/dev/null >>reserve || has_room=''
}

# finish STATE PHASE
finish() {
    # A cancel that comes now must not end the commands that record the outcome.
    trap '' TERM
    rm -rf secrets
    [ -z "$unseen_image" ] || engine rmi "$unseen_image" >/dev/null 2>&1
    [ -z "$own_base" ] || engine rmi --no-prune "$own_base" >/dev/null 2>&1
    state=$1
    if [ "$state" != succeeded ] && [ -e cancelled ]; then
        state=cancelled
        drop_own_tag --no-prune
        image_id='' image_bytes=''
    elif [ "$state" != succeeded ] && { [ -n "$signalled" ] || "$is_being_ended"; }; then
        # A shutdown is no fault of the recipe. With no outcome, the job reads as interrupted.
        exit
    fi
    note_room
    rm -f reserve
    collect_warnings
    if [ -z "$has_room" ]; then
        echo "- The disk with the job's folder is full, so the log may be cut short." >>warnings
        [ "$(stat -c %d .)" = "$(stat -c %d "$storage" 2>/dev/null)" ] || printf '\nfullFolder %s\n' "$(pwd -P)" >>results
    fi
    announce "$state" "Build $state"
    printf '%s\n' "state $state" "phase $2" "imageId $image_id" "imageBytes $image_bytes" "finishedAt $(date +%s)" >outcome.new
    mv outcome.new outcome
    exit
}

stop_if_signalled() {
    if [ -e cancelled ] || [ -n "$signalled" ]; then finish failed ''; fi
}

# fetch_base IMAGE NAME_TO_PULL QUOTED_PULL_COMMAND
fetch_base() {
    format='{{.Id}} {{range .RepoDigests}}{{.}} {{end}}'
    if ! base=$(steadily engine image inspect --format "$format" "$1" 2>/dev/null); then
        announce pull "Pulling $2"
        : >pulling
        watched pull "$3" || finish failed pull
        base=$(steadily engine image inspect --format "$format" "$2") || finish failed pull
    elif [ "${1#*@}" != "$1" ] && [ -z "${base#* }" ] && engine pull "$2" >/dev/null 2>&1; then
        # A pull that is cut short can leave Podman the image without the name by which the next build knows it.
        base=$(steadily engine image inspect --format "$format" "$2") || finish failed pull
    fi
    base=$(echo "${base#sha256:}" | cut -d' ' -f1,2)
    printf '%s\n' "baseId ${base%% *}" "baseDigest ${base#* }" >base
}

# build_base NAME LASTING_NAME COMMAND...: builds the user's own Dockerfile.
build_base() {
    stop_if_signalled
    own_base=$1 lasting_name=$2
    shift 2
    rm -f base
    announce dockerfile "Building your Dockerfile"
    watched "$@" --file "$PWD/own.Dockerfile" "$from_computer/context" || finish failed build
    # The job's own name for it goes at the end. Podman would then delete it, and find no later step in its cache.
    [ -z "$lasting_name" ] || engine tag "$own_base" "$lasting_name"
    stop_if_signalled
}

# inspect_base COMMAND...: for a base that was not there when the job was planned.
inspect_base() {
    stop_if_signalled
    announce base "Inspecting the base"
    : >results
    base_facts=$("$@") || finish failed start
}

# refuse_base PROBLEM ADVICE
refuse_base() {
    printf '%s\n' "refusal $1" "refusalAdvice $2" >results
    printf '%s\n' "$1" "$2"
    finish failed base
}

# require_no_trigger IMAGE PROBLEM ADVICE: the trigger takes the place of TRIGGER in the problem.
require_no_trigger() {
    trigger=$(hungry_triggers "$1" engine)
    [ -z "$trigger" ] || refuse_base "${2%TRIGGER*}$trigger${2##*TRIGGER}" "$3"
}

# require_packages PROBLEM ADVICE COMMAND...: the command prints those that are missing, for PACKAGES in the problem.
require_packages() {
    echo "$base_facts" | grep -q -x lacksApt || return 0
    problem=$1 advice=$2
    shift 2
    missing=$("$@") || finish failed start
    [ -z "$missing" ] || refuse_base "${problem%PACKAGES*}$missing${problem##*PACKAGES}" "$advice"
}

# require_in_base FEATURE PROBLEM ADVICE
require_in_base() {
    echo "$base_facts" | grep -q -x "has:$1" || refuse_base "$2" "$3"
}

# require_target TARGET PROBLEM ADVICE
require_target() {
    ! echo "$base_facts" | grep ^unknownTargets | grep -q -w -F "$1" || refuse_base "$2" "$3"
}

# fetch_source COMPONENT IMAGE SECRET COMMAND...: the command reads the secret, and prints the source as an archive.
fetch_source() {
    stop_if_signalled
    steadily engine image inspect "$2" >/dev/null 2>&1 && return
    announce fetch "Fetching $1"
    image=$2 secret=$3
    shift 3
    : >results
    "$@" <"secrets/$secret" >source.tar || finish failed fetch
    engine import --change 'LABEL org.rockyard.source=yes' - "$image" <source.tar || finish failed fetch
}

# try_building COMMAND...
try_building() {
    stop_if_signalled
    : >building
    # shellcheck disable=SC2086
    watched "$@" $cache_flags --build-arg "ROCKYARD_BASE=$base" - <context.tar
    built=$?
}

# build_image COMMAND...
build_image() {
    announce build Building
    pack_context || finish failed build
    try_building "$@"
    if [ $built -ne 0 ] && tail -n 1 log | grep '^Error: ' | grep -q -E "$tripped"; then
        echo "Another image was deleted while Podman read its cache, so the build goes on from its last step."
        try_building "$@"
    fi
    if [ $built -ne 0 ] && [ -n "$cache_flags" ] && tail -c 4000 log | grep -q 'failed pushing cache'; then
        echo "WARNING: the registry did not take the layers, so the build goes on without sharing them."
        cache_flags=''
        try_building "$@"
    fi
    unset DOCKER_AUTH_CONFIG
    [ -z "$cache_image" ] || engine rmi "$cache_image" >/dev/null 2>&1
    leave_queue
    [ $built -eq 0 ] || note_room
    finish_overflow
    [ $built -eq 0 ] || finish failed build
    # A stopped Podman can exit with 0 and no image.
    image=$(steadily engine image inspect --format '{{.Id}} {{.Size}}' "$own_tag") || finish failed build
    image_id=${image% *} image_bytes=${image#* }
    [ -z "$in_containerd" ] || image_bytes=$(unpacked_bytes "$image_id" engine)
    echo "${image_id#sha256:}" >>"$own_images"
    : >results
    announce check "Checking the image"
}

# run_checks FILE COMMAND...: the command runs the file, a script that follows builds/checks.sh.
run_checks() {
    stop_if_signalled
    script=$1
    shift
    "$@" <"$script" >>results || finish failed start
}

# skip_check NUMBER TITLE
skip_check() {
    printf '==> [check %s skipped] No GPU matches the image: %s\n' "$1" "$2"
    echo "check$1 skipped" >>results
}

# Builds end in any order, and the newest request has the name. Each job's Dockerfile has the time of its request.
is_superseded() {
    grep -l -s -x -F "$1" "$jobs"/*/tagged | while IFS= read -r other; do
        find "${other%/*}/Dockerfile" -newer Dockerfile
    done | grep -q .
}

# leave_name REASON: the image stays under the job's own tag.
leave_name() {
    echo "$1" >>results
    "$keep_image" "$own_tag" 8>&- || finish failed tag
    finish succeeded ''
}

# tag_image TAG MAY_REPLACE
tag_image() {
    stop_if_signalled
    sed -n 's/^lock {/{/p' results >lock.new && [ -s lock.new ] && mv lock.new lock.json
    if grep -q '^check[0-9]* failed$' results; then
        "$keep_image" "$own_tag"
        finish failed check
    fi
    announce tag "Tagging $1"
    exec 8>>"$jobs/.tagging"
    flock 8 2>/dev/null
    if is_superseded "$(short_name "$1")"; then
        leave_name superseded
    elif [ -z "$2" ] && ! $at_names is_free_or_own "$1" "${image_id#sha256:}" 8>&-; then
        leave_name nameTaken
    fi
    "$keep_image" 8>&- || finish failed tag
    $at_names give_name "${image_id#sha256:}" "$1" 8>&- || finish failed tag
    # A node keeps its copy for the cache. One without a name goes after a week.
    if [ -n "$at_names" ] && [ -n "$is_passing" ]; then
        engine untag "$image_id" 8>&-
    elif [ -n "$at_names" ]; then
        engine tag "$image_id" "$1" 8>&-
    fi
    short_name "$1" >tagged
    exec 8>&-
    drop_own_tag
    finish succeeded ''
}

engine() { eval "$engine_command"' "$@"'; }
# read_overflow REQUEST
read_overflow() { eval "$overflow_command"' --build-arg "REQUEST=$1" - <overflow.Dockerfile'; }

# shellcheck source=/dev/null
. ./steps.sh
