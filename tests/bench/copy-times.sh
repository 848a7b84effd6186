#!/usr/bin/env bash
# The part of tests/bench/copies that runs on the lab's desktop.
# shellcheck source=tests/catalog/common.sh
. "$(dirname "$0")/../catalog/common.sh"

receivers=(mi210 nvidia radeon)
for name in "${receivers[@]}" mi300x; do use_host "$name"; done
base=bench/large:1

# This machine's own libraries stand for ROCm's, and compress as those do.
libraries() {
    echo "tar -C /usr/lib -c . 2>/dev/null | tail -c +$1M | head -c $2M"
}

# No receiver has any of its layers.
make_base() {
    on_host "cd \$(mktemp -d) && for part in 1 2 3 4; do $(libraries "\$((part * 200 - 199))" 180) >part\$part; done &&
        { printf 'FROM scratch\nCOPY --from=lab/python:12 / /\n' && printf 'COPY part%s /opt/\n' 1 2 3 4; } >Dockerfile && docker build -q -t $base . && rm part*" >/dev/null
    echo "The image has $(megabytes_of $base) MB."
}

megabytes_of() {
    echo $(($(on_host docker image inspect --format '{{.Size}}' "$1") / 1000000))
}

on_receiver() {
    ssh -F ssh_config "$1" "\$(command -v docker || command -v podman) $2"
}

forget_everywhere() {
    local name
    for name in "${receivers[@]}"; do on_receiver "$name" "rmi --force $base" >/dev/null 2>&1 || true; done
    sync
}

# The user toor has no greeting to spoil the archive.
copy_by_hand() {
    local name
    for name in "${receivers[@]}"; do ssh -F ssh_config "toor@${from:-mi300x}" docker save $base | on_receiver "$name" 'load -q'; done
}

# measure COMMAND...: prints its seconds, its processor seconds and its peak megabytes.
measure() {
    python3 -c 'import os, subprocess, sys, time
start = time.time()
_, status, used = os.wait4(subprocess.Popen(sys.argv[1:], stdout=sys.stderr).pid, 0)
print(f"{time.time() - start:.1f} {used.ru_utime + used.ru_stime:.1f} {used.ru_maxrss // 1024}")
sys.exit(status != 0)' "$@" 2>log || fail "$* failed"
}

stream() {
    export -f copy_by_hand on_receiver
    local ours theirs seconds
    for _ in 1 2 3; do
        forget_everywhere
        theirs=$(measure bash -ec "base=$base receivers=(${receivers[*]}); copy_by_hand")
        forget_everywhere
        ours=$(measure /opt/build/bin/rockyard-cli image copy $base --from mi300x --over-ssh --to "${receivers[@]}")
        read -r seconds _ <<<"$theirs"
        awk -v peer="$seconds" -v how="$(grep -q zstd log && echo zstd || echo plain)" '{
            printf "stream to 3 hosts (%s): %s s, peer %s s, ratio %.2f; %s s of processor, %s MB\n", how, $1, peer, $1 / peer, $2, $3
        }' <<<"$ours"
    done
}

# publish_component NAME OFFSET: a Python package with 10 MB of machine code.
publish_component() {
    mkdir -p "$1/$1"
    sh -c "$(libraries "$2" 10)" >"$1/$1/kernels.bin"
    echo "import setuptools; setuptools.setup(name='$1', version='1', packages=['$1'], package_data={'': ['*.bin']})" >"$1/setup.py"
    git -C "$1" init -q
    git -C "$1" add -A
    git -C "$1" -c user.name=Lab -c user.email=lab@example.invalid commit -q -m change
    git -C "$1" push -q -f git://127.0.0.1:22218/ops "HEAD:refs/heads/$1"
}

loopback_bytes() {
    awk '$1 == "lo:" { print $2 }' /proc/net/dev
}

deliver() {
    build
    local before image
    image=$(jq -r .image report.json)
    before=$(loopback_bytes)
    cli image copy "$image" --from mi300x --to "$2" >log 2>&1 || fail "the copy failed"
    awk -v what="$1 to $2" -v moved=$(($(loopback_bytes) - before)) -v whole="$(megabytes_of "$image")" \
        'BEGIN { printf "%s: %.0f MB of %d MB, %.1f%%\n", what, moved / 1e6, whole, moved / 1e4 / whole }'
}

write_recipe() {
    local name offset=0
    {
        echo components:
        for name in first second third; do
            publish_component $name $((offset += 100))
            echo "  $name: {kind: python-git, source: 'git://127.0.0.1:22218/ops', version: $name}"
        done
    } | recipe bench >/dev/null
}

# Over SSH, after one of three components has changed. The sender has Docker 28 with the classic store.
delta() {
    local image name theirs ours sent offset=500 takers=(docker28 podman5 mi210)
    cli host add login login --slurm >/dev/null
    for name in "${takers[@]}" classic28; do use_host "$name"; done
    cli image copy $base --from mi300x --over-ssh --to classic28 >log 2>&1 || fail "the base's copy failed"
    write_recipe
    build
    image=$(jq -r .image report.json)
    cli image copy "$image" --from classic28 --over-ssh --to "${takers[@]}" login >log 2>&1 || fail "the first copy failed"
    export -f copy_by_hand on_receiver
    for name in "${takers[@]}" login; do
        publish_component first $((offset += 20))
        build
        sync
        ours=$(measure /opt/build/bin/rockyard-cli image copy "$image" --from classic28 --over-ssh --compress none --to "$name" --json)
        sent=$(grep -o '"bytesSent": *[0-9]*' log | tr -d -c 0-9)
        if [ "$name" = login ]; then
            theirs=$(measure bash -ec "ssh -F ssh_config toor@classic28 docker save $image | ssh -F ssh_config login 'cat >by-hand.tar'")
        else
            on_receiver "$name" "rmi $image" >/dev/null
            theirs=$(measure bash -ec "from=classic28 base=$image receivers=($name); copy_by_hand")
        fi
        awk -v to="$name" -v sent="$sent" -v whole="$(megabytes_of "$image")" -v peer="${theirs%% *}" '{
            printf "one of three changed, to %s: %.3f of the bytes; %s s, peer %s s, ratio %.2f\n", to, sent / 1e6 / whole, $1, peer, $1 / peer
        }' <<<"$ours"
    done
    measure ssh -F ssh_config classic28 "docker save $image >/dev/null" | awk '{ print "docker save alone: " $1 " s" }'
    use_host mi300x
}

registry() {
    forget_everywhere
    cli registry set 127.0.0.1:22250 >/dev/null
    write_recipe
    deliver "first delivery, push and pull," mi210
    deliver "first delivery, pull," radeon
    publish_component first 500
    deliver "first of three components changed, push and pull," mi210
    deliver "first of three components changed, pull," radeon
    cli registry remove >/dev/null
}

# All are one engine, which has the image, so what remains is the cost of a host apart from the bytes.
hosts() {
    local count number key
    key=$(awk '$1 == "[127.0.0.1]:22201" { print $2, $3 }' "$ROCKYARD_LAB/known_hosts")
    echo "[127.1.*]:22230 $key" >fleet_hosts
    sed -i "1i Host 127.1.*\n  UserKnownHostsFile $PWD/fleet_hosts" ssh_config
    for count in 20 200; do
        for number in $(seq "$count"); do echo "h$count-$number,dev@127.1.0.$number:22230,of$count"; done |
            sed '1i name,address,tags' >hosts.csv
        cli host import hosts.csv >/dev/null
        measure /opt/build/bin/rockyard-cli image copy $base --from mi300x --tagged "of$count" |
            awk -v count="$count" '{ printf "%d hosts that have it: %s s, %s s of processor, %s MB\n", count, $1, $2, $3 }'
    done
}

make_base
[ $# -gt 0 ] || set -- stream delta registry hosts
for part; do "$part"; done
