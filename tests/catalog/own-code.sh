#!/usr/bin/env bash
# What a build takes from this computer: a Dockerfile, a folder, files, and repositories behind SSH.
# shellcheck source=tests/catalog/common.sh
. "$(dirname "$0")/common.sh"

commit_all() {
    git -C "$1" add -A && git -C "$1" -c user.name=T -c user.email=t@example.invalid commit -q -m "$2"
}

mkdir -p ops app/empty app/docker
git init -q ops
printf '#!/bin/sh\ncat word\n' >ops/say && chmod +x ops/say && ln -s say ops/speak
echo token | tee ops/.gitignore ops/token app/.dockerignore >app/token
commit_all ops first
echo setting >'my app.conf'
cat >app/docker/Dockerfile <<'DOCKERFILE'
ARG BASE
FROM $BASE AS first
ARG FLAVOUR
WORKDIR /made
RUN echo "$FLAVOUR" >flavour && \
    { [ "$FLAVOUR" != bad ] || { echo "error: a bad flavour" && nosuchtool; }; }
FROM debian:12-slim AS dev
COPY --from=first /made /made
COPY . /app
FROM lab/missing
DOCKERFILE

# write_recipe FLAVOUR
write_recipe() {
    cat >recipe.yaml <<YAML
format: 1
name: own-code
base: {dockerfile: app/docker/Dockerfile, context: app, target: dev, args: {BASE: "debian:12-slim", FLAVOUR: $1}}
components:
  ops: {kind: script, source: ./ops, options: {build: ["test ! -e token", "./speak >/out/said"]}}
copy: {my app.conf: /etc/app.conf}
check: ["test -d /app/empty && test ! -e /app/token", "grep $1 /made/flavour", "grep setting /etc/app.conf", "grep $(cat ops/word) /said"]
YAML
}

state_of() {
    jq -r --arg title "$1" '[.steps[] | select(.title | startswith($title))][0].state' report.json
}

for name in ${1:-mi300x mi210 radeon}; do
    use_host "$name"
    echo "== a Dockerfile and a folder on $host"
    echo "first$$" >ops/word
    write_recipe bad
    build_fails 'RUN echo' 'no command nosuchtool' 'step of your Dockerfile'
    write_recipe "small$$"
    build
    expect "the Dockerfile's step" "$(state_of 'RUN echo')" 'done'
    expect "the commit" "$(jq -r '.components[0].commit' report.json)" "$(git -C ops rev-parse HEAD)"
done

echo "== unchanged, then changed"
content=$(jq -r '.components[0].content' report.json)
build
expect "the unchanged folder's step" "$(state_of 'Compiling ops')" cached
cli job lock "$(jq -r .id report.json)" >lock.json
echo "other$$" >ops/word
write_recipe "small$$"
! cli build recipe.yaml --host "$host" --locked lock.json 2>log || fail "a lock took other content"
grep -q 'has changed since the lock file' log || fail "the refusal does not say why"
build
expect "the content" "$(jq -r '.components[0].content' report.json)" "!($content)"

use_host mi300x
base=lab/python:12
on_host 'git clone -q --bare git://127.0.0.1:22218/tiles own-code-tiles.git 2>/dev/null; true'
tiles=$(git ls-remote git://127.0.0.1:22218/tiles HEAD | cut -f1)
# Only this computer's ssh configuration knows the name, and git can't talk through the greeting of the lab's shells.
cat >quiet-ssh <<'SCRIPT'
#!/bin/sh
ssh "$@" | { IFS= read -r _ && cat; }
SCRIPT
chmod +x quiet-ssh
export GIT_SSH_COMMAND=$PWD/quiet-ssh
git init -q outer
git -C outer config -f .gitmodules submodule.tiles.path tiles
git -C outer config -f .gitmodules submodule.tiles.url mi300x:own-code-tiles.git
mkdir outer/tiles
git -C outer update-index --add --cacheinfo "160000,$tiles,tiles"
commit_all outer outer
git -C outer push -q -f git://127.0.0.1:22218/ops HEAD:refs/own-code/outer
echo '-r more.txt' >requirements.txt
echo pip >more.txt
recipe behind-ssh <<'YAML'
components:
  direct: {kind: script, source: "mi300x:own-code-tiles.git", options: {build: ["cp tile.h /out/direct.h"]}}
  outer:
    {kind: script, source: "git://127.0.0.1:22218/ops", version: refs/own-code/outer, options: {build: ["cp tiles/tile.h /out"]}}
requirements: [requirements.txt]
check: [cmp /direct.h /tile.h]
YAML
build
expect "the pinned commit" "$(jq -r '.components[0].commit' report.json)" "$tiles"
expect_warning "fetched mi300x:own-code-tiles.git for outer"
expect "the requirements" "$(state_of "Installing the recipe's requirements")" '@(done|cached)'
