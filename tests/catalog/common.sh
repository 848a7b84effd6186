# shellcheck shell=bash
# What the catalogue's tests share. They run on the lab's desktop, and build with the real CLI against the stand-ins.
set -euo pipefail
ROCKYARD_HOME=$(mktemp -d)
export ROCKYARD_HOME ROCKYARD_SSH_CONFIG=$ROCKYARD_HOME/ssh_config
cd "$ROCKYARD_HOME"
{
    cat "$ROCKYARD_LAB/aliases"
    printf 'Host *\n  IdentitiesOnly yes\n  IdentityFile %s/key\n  UserKnownHostsFile %s/known_hosts\n' \
        "$ROCKYARD_LAB" "$ROCKYARD_LAB"
} >ssh_config

cli() {
    /opt/build/bin/rockyard-cli "$@"
}

fail() {
    [ ! -e log ] || tail -n 60 log >&2
    echo "FAILED: $*" >&2
    exit 1
}

# use_host NAME
use_host() {
    host=$1
    cli host add "$host" "$host" --builds-at-once 100 >/dev/null 2>&1 || true
}

# The first line is the greeting of the user's shell.
on_host() {
    ssh -F ssh_config "$host" "$@" | sed 1d
}

# use_base NAME: makes the stand-in lab/NAME:12, on which the next recipes build.
use_base() {
    on_host lab-base "$1"
    base=lab/$1:12
}

send_to_the_lab() {
    cat >>recipe.yaml <<YAML
base: $base
mirrors:
  https://github.com/: git://127.0.0.1:22218/github.com/
  https://: http://127.0.0.1:22280/
YAML
}

# starter NAME [SED SCRIPT]: the starter as it is shipped. A stand-in can't have a real commit's hash, so it has a tag
# pin-HASH in its place.
starter() {
    echo "== $1 on $host"
    cli recipe export "$1" | sed -E -e '/^base:/d; s/\b[0-9a-f]{40}\b/pin-&/' -e "${2-}" >recipe.yaml
    send_to_the_lab
}

# recipe NAME: all its other keys are on standard input.
recipe() {
    echo "== $1 on $host"
    { printf 'format: 1\nname: %s\n' "$1" && cat; } >recipe.yaml
    send_to_the_lab
}

# build [OPTION]...: leaves the report in report.json and the log in log.
# shellcheck disable=SC2120 # Most calls need no option.
build() {
    cli build recipe.yaml --host "$host" --json "$@" >report.json 2>log || fail "the build failed"
}

# What follows the log of a build, or all if none was started.
failure_text() {
    tac log | sed '/^==> \[failed\]/q'
}

# build_fails TEXT...: the error or the diagnosis must say each of them.
build_fails() {
    ! cli build recipe.yaml --host "$host" --json >report.json 2>log || fail "the build succeeded"
    local text
    for text; do
        failure_text | grep -F -- "$text" >/dev/null || fail "the failure does not say '$text'"
    done
}

# expect WHAT ACTUAL PATTERN
expect() {
    # shellcheck disable=SC2053 # The pattern is meant to match as one.
    [[ $2 == $3 ]] || fail "$1 is '$2', not '$3'"
}

# expect_installed COMPONENT PATTERN
expect_installed() {
    expect "the version of $1" "$(jq -r --arg name "$1" '.components[] | select(.name == $name).installed' report.json)" "$2"
}

expect_warning() {
    expect "the warnings" "$(jq -r '.warnings[]' report.json)" "*$1*"
}

# expect_in_image SCRIPT PATTERN: what the script prints in the last image, as the host's user.
expect_in_image() {
    expect "the output of '$1'" "$(cli run "$(jq -r .image report.json)" --host "$host" -- sh -ec "$1" 2>&1 </dev/null |
        sed '/^outsider is using GPU/d')" "$2"
}
