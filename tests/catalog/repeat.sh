#!/usr/bin/env bash
# Locks, what a rebuild announces, exports, and what is found out about a base.
# shellcheck source=tests/catalog/common.sh
. "$(dirname "$0")/common.sh"

use_host mi300x
branch=moving-$$
push_branch() {
    on_host "cd \$(mktemp -d) && git clone -q git://127.0.0.1:22218/ops . && git push -q -f origin $1:refs/heads/$branch"
}
# The tag moves too, as `latest` does in a registry.
make_base() {
    printf 'FROM lab/python:12\nRUN echo %s >/generation\n' "$1" | on_host docker build --network=host -q -t "$base" - >/dev/null
}

base=lab/$branch:latest
make_base first
on_host docker tag "$base" "lab/$branch:kept"
push_branch main~
recipe repeated <<YAML
components:
  ops: {kind: python-git, source: "git://127.0.0.1:22218/ops", version: $branch}
  stamp: {kind: script, options: {build: 'date +%s%N >/out/stamp'}}
apt: [tree]
pip: [lab-ruler]
YAML
build
cli job lock "$(jq -r .id report.json)" >first.lock
expect "the lock's base" "sha256:$(jq -r .baseId first.lock)" "$(on_host docker image inspect -f '{{.Id}}' "$base")"
expect "the lock's packages" "$(jq -r '.packages | .["pip:lab-ruler"], .["wheel:lab-ops"], .["apt:tree"]' first.lock | xargs)" '2.0 1.0 2.1.*'
expect "the image's lock" "$(cli run rockyard/repeated:dev --host mi300x -- cat /opt/rockyard/lock.json </dev/null | jq -S . | cksum)" \
    "$(jq -S . first.lock | cksum)"
expect "the versions" "$(cli recipe versions recipe.yaml ops --host mi300x | xargs)" "main*v1.0 broken*$branch*"
expect "the versions without a host" "$(cli recipe versions recipe.yaml ops | xargs)" "main*v1.0 broken*$branch*"

outlook() {
    cli build recipe.yaml --host mi300x --dry-run --json | jq -c '[.changes, .compiled, .cached]' | tr '[]' '()'
}
expect "the outlook" "$(outlook)" '((),(),("ops","stamp"))'
push_branch main
expect "the outlook" "$(outlook)" "((\"ops: $branch has moved from ?????????? to ??????????.\"),(\"ops\"),(\"stamp\"))"
make_base second
expect "the outlook" "$(outlook)" '(("The base * is not the image that the last build started from.",*),("ops","stamp"),())'

echo "== a replay takes the old base, commit and package, and names what it can't have"
jq '.packages["pip:lab-ruler"] = "1.0" | .packages["apt:tree"] = "0.1"' first.lock >older.lock
build --locked older.lock
expect_in_image 'cat /generation; python3 -c "import lab_ops, lab_ruler; print(lab_ops.REVISION, lab_ruler.__version__)"' \
    $'first\nfirst 1.0'
expect_warning 'could not be set to the versions in the lock file: apt:tree 0.1 → 2.1'
# The containerd store gives a digest also to an image that no registry has seen.
jq '.baseId = "0" * 64 | del(.baseDigest)' first.lock >lost.lock
! cli build recipe.yaml --host mi300x --locked lost.lock 2>log || fail "a lock built on another base"
expect "the refusal" "$(cat log)" "*does not have the image $base that the lock file was made with*"

echo "== the exported Dockerfile, and the workflow's own commands, without Rockyard"
base=lab/python:12
recipe exported <<'YAML'
components: {ops: {kind: python-git, source: "git://127.0.0.1:22218/ops", version: v1.0}}
check: ["python3 -c 'import lab_ops; print(\"tile\", lab_ops.TILE)'"]
YAML
cli recipe export recipe.yaml --as dockerfile --target gfx942 >exported.Dockerfile
for name in mi210 radeon mi300x; do
    use_host $name
    on_host "cd \$(mktemp -d) && cat >Dockerfile && \$(command -v docker || command -v podman) build --network=host ." \
        <exported.Dockerfile >log 2>&1 || fail "the export does not build on $name"
done
cli recipe export recipe.yaml --as github --target gfx942 >workflow.yml
on_host 'cat >exported.Dockerfile' <exported.Dockerfile
expect "the workflow's output" "$(sed -n 's/^ *run: //p' workflow.yml |
    on_host "CHECK='python3 -m lab_ops.tiles.__init__ && echo checked' sh -e" 2>/dev/null | tail -n 1)" checked

echo "== a base is looked into, before the build or, if it has to be pulled, at the start of it"
use_base rocm-slim
expect "the slim base" "$(cli base inspect "$base" --host mi300x | xargs -d '\n')" \
    '*ROCm 7.2.4 in /opt/rocm no math libraries Python 3.11 under PEP 668*'
recipe lacking <<<'components: {pytorch: }'
build_fails 'pytorch needs PyTorch for ROCm' "The base $base lacks that"
expect "the job of a build that never started" "$(jq .id report.json)" null

# A small image of its own, so that no host has it.
base=127.0.0.1:22250/$branch:latest
push_base() {
    on_host sh -s "$base" "$1" >log <<'SH'
cd "$(mktemp -d)" && mkdir -p bin etc tmp && echo "$2" >generation && echo root:x:0:0::/:/bin/sh >etc/passwd &&
    echo root:x:0: >etc/group &&
    for file in /bin/busybox $(ldd /bin/busybox | grep -o '/[^ ]*'); do cp --parents "$file" .; done &&
    for tool in $(busybox --list); do ln -s busybox "bin/$tool" 2>/dev/null; done
tar -c . | docker import - "$1" && docker push "$1" && docker rmi "$1"
SH
}
push_base first
recipe lacking <<<'components: {pytorch: }'
build_fails 'pytorch needs PyTorch for ROCm' "The base $base lacks that"
expect "the job of a build that pulled its base" "$(jq -r .state report.json)" failed

echo "== another host replays a lock on the base's digest, after its tag has moved"
recipe pulled </dev/null
build
cli job lock "$(jq -r .id report.json)" >pulled.lock
expect "the lock's digest" "$(jq -r .baseDigest pulled.lock)" "${base%:latest}@sha256:*"
push_base second
use_host mi210
recipe pulled </dev/null
echo 'check: [grep first /generation]' >>recipe.yaml
echo 'targets: [gfx942]' >>recipe.yaml
build --locked pulled.lock
use_host mi300x

use_base rocm-torch
recipe swapping <<<'run: ["PIP_CONSTRAINT= pip install -q --no-deps --force-reinstall torch"]'
build_fails "a step swapped ROCm's torch 2.10.0+rocm7.2.4 for 2.9.0" replaces
echo 'replaces: [torch]' >>recipe.yaml
build
