#!/usr/bin/env bash
# The kinds of component, patches, private repositories and the compiler cache, on all three builders.
# shellcheck source=tests/catalog/common.sh
. "$(dirname "$0")/common.sh"

token='lab.t0ken$[4217]/x'
cat >twice.patch <<'PATCH'
--- a/blocks.c
+++ b/blocks.c
@@ -1,2 +1,2 @@
 #include "tiles/tile.h"
-int blocks(void) { return TILE * 3; }
+int blocks(void) { return TILE * 3 + 1; }
PATCH

build_every_kind() {
    recipe kinds <<YAML
secrets: [lab-token]
env: {PATH: "/opt/blocks/bin:/usr/local/bin:/usr/bin:/sbin"}
components:
  blocks:
    kind: cmake
    source: git://127.0.0.1:22218/blocks
    options: {flags: '"-DGREETING=made for"', prefix: /opt/blocks}
    patches: [https://blocks.patch, twice.patch]
  gauge: {kind: autotools, source: "git://127.0.0.1:22218/gauge", options: {configure: --with-unit=waves}}
  stamp: {kind: script, options: {build: ['mkdir /out/bin', 'echo "\$MAX_JOBS jobs" >/out/bin/stamp']}, env: {MAX_JOBS: "7"}}
  ops: {kind: python-git, source: "http://127.0.0.1:22280/private/ops", version: v1.0}
run: [$2]
YAML
    build
    expect_in_image 'show-blocks; gauge; test -L /bin; cat /bin/stamp; python3 -c "import lab_ops; print(lab_ops.TILE)"' \
        "$(printf '%s\n' "made for $1 193" 'measures in waves' '7 jobs' 64)"
}

# The value, as it is and as git sends it, in all that the build has left on both machines.
expect_no_token() {
    local image id
    image=$(jq -r .image report.json) id=$(jq -r .id report.json)
    printf '%s\n' "$token" "$(printf 'dev:%s' "$token" | base64)" | on_host 'cat >/tmp/needles'
    on_host sh -s "$image" "$id" <<'SH' >found || fail "the search did not run"
engine=$(command -v docker || command -v podman) job=$(echo ~/.local/state/rockyard/jobs/*/"$2")
test -s "$job/log" && test ! -e "$job/secrets" || exit
for image in "$1" $($engine images -q rockyard/source); do
    { $engine save "$image"; $engine history --no-trunc "$image"; } | grep -a -c -F -f /tmp/needles
done
cat "$job"/*.* "$job"/Dockerfile "$job"/context/*/* "$job"/log "$job"/results | grep -a -c -F -f /tmp/needles || true
SH
    expect "the count of the token on the host" "$(sort -u found)" 0
    expect "the files here that hold the token" "$(grep -r -l -a -F -- "$token" . || true)" ''
}

use_host mi300x
use_base devel
recipe private <<<'components: {ops: {kind: python-git, source: "http://127.0.0.1:22280/private/ops"}}'
build_fails "can't read the repository of ops" 'add a secret'
echo 'secrets: [lab-token]' >>recipe.yaml
build_fails 'no value for the secret lab-token' 'secret set lab-token'
cli secret set lab-token <<<dev:wrong
build_fails 'lab-token holds a valid token'
cli secret set lab-token <<<"dev:$token"

for row in mi300x:gfx942 radeon:gfx1100; do
    use_host "${row%:*}"
    use_base devel
    build_every_kind "${row#*:}" "'echo step reads \$(cat /run/secrets/lab-token)'"
    expect "the log" "$(cat log)" '*step reads \*\*\**'
    expect_no_token
done
use_host mi210
use_base devel
build_every_kind gfx90a ''
expect_no_token
recipe private <<<$'secrets: [lab-token]\nrun: [cat /run/secrets/lab-token]'
build_fails "legacy builder on mi210 can't mount secrets"

echo "== a killed job's secrets"
recipe killed <<<$'secrets: [lab-token]\ncheck: [sleep 30]'
id=$(cli build recipe.yaml --host mi210 --detach 2>/dev/null)
job=".local/state/rockyard/jobs/*/$id"
expect "the mode of the secret" "$(on_host "stat -c %a $job/secrets/lab-token")" 600
on_host "kill -s KILL -- -\$(cut -d' ' -f1 $job/process); while pgrep -g \$(cut -d' ' -f1 $job/process); do sleep 0.1; done" >/dev/null
expect "the state" "$(cli job show "$id" --json | jq -r .state)" interrupted
on_host "test ! -e $job/secrets" || fail "the secret is still there"

# The second step differs from the first, and compiles the same file.
for name in mi300x radeon; do
    use_host $name
    for round in first second; do
        recipe cached <<YAML
components:
  blocks:
    kind: script
    source: git://127.0.0.1:22218/blocks
    options: {build: ['CCACHE_LOGFILE=/out/$round cc -DRUN=$$ -c blocks.c']}
YAML
        build
    done
    expect_in_image 'grep -c -m 1 "Result: .*cache_hit" /second' 1
done

# Each of these two wants more memory for one job than the host has, so they may not overlap. 
use_host mi300x
mkdir -p catalog
for name in first second; do
    cat >"catalog/$name.yaml" <<YAML
format: 1
name: $name
gigabytesPerJob: 100000
build: ['(echo \$MAX_JOBS; date +%s%N; sleep 1; date +%s%N) >/out/$name # $$']
YAML
done
recipe heavy <<<'components: {first: , second: }'
build
# shellcheck disable=SC2016 # The container's shell expands these.
expect_in_image 'set -- $(cat /first /second); echo $1 $4 $(($3 < $5 || $6 < $2))' '1 1 1'
