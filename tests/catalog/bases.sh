#!/usr/bin/env bash
# Bases, sources and hosts as people have them.
# shellcheck source=tests/catalog/common.sh disable=SC2016,SC2088
. "$(dirname "$0")/common.sh"

# make_base NAME: its Dockerfile is on standard input.
make_base() {
    base=odd/$1:1
    on_host "\$(command -v docker || echo podman) build \$(command -v docker >/dev/null || echo --format=docker) --network=host -t $base -" \
        >log 2>&1 || fail "the base $1 did not build"
}

# torch_in PYTHON [FOLDER]: a RUN that gives that Python a PyTorch.
torch_in() {
    printf '%s ' "RUN d=${2-"\$($1 -c 'import site; print(site.getsitepackages()[0])')"} && mkdir -p \$d/torch \$d/torch-2.10.0+rocm7.dist-info" \
        "&& echo 'place = \"$1\"' >\$d/torch/__init__.py" \
        "&& printf 'Metadata-Version: 2.1\nName: torch\nVersion: 2.10.0+rocm7\n' >\$d/torch-2.10.0+rocm7.dist-info/METADATA"
}

# publish BRANCH: the folder of that name, to the lab's git server.
publish() {
    git -C "$1" add -A
    git -C "$1" -c user.name=Lab -c user.email=lab@example.invalid commit -q -m change
    git -C "$1" push -q -f git://127.0.0.1:22218/ops "HEAD:refs/heads/$1"
}

which_torch='python3 -c "import torch; print(torch.place)"'

pytorch_anywhere() {
    use_host mi300x
    # As uv leaves it: the interpreter under /root, no pip, closed files, and activated by .bashrc alone.
    make_base uv <<DOCKERFILE
FROM lab/python:12
RUN mkdir -p /root/.local/py/bin && cp /usr/bin/python3.11 /root/.local/py/bin && chmod 700 /root \
    && for name in /app/a-stale /app/.venv; do python3 -m venv --without-pip \$name; done \
    && ln -s -f /root/.local/py/bin/python3.11 /app/.venv/bin/python3 && echo '. /app/.venv/bin/activate' >>/root/.bashrc
$(torch_in /app/a-stale/bin/python3)
$(torch_in /app/.venv/bin/python3) && chmod -R o= \$d/torch
DOCKERFILE
    recipe uv <<<'pip: [lab-wants-old-torch]'
    build_fails 'wants another torch'
    recipe uv <<<"check: ['$which_torch', 'test \$(id -u) != 0 && touch ~/file']"
    build
    expect_in_image "$which_torch" /app/.venv/bin/python3

    make_base user <<DOCKERFILE
FROM lab/python:12
RUN useradd -m app && for name in a-stale used; do python3 -m venv --without-pip /envs/\$name; done \
    && echo 'PATH=/envs/used/bin:\$PATH' >>/home/app/.bashrc
$(torch_in /envs/a-stale/bin/python3)
$(torch_in /envs/used/bin/python3 '/envs/used/lib/python3.11/site-packages') && sed -i s/rocm7/rocm8/ \$d/*/METADATA
USER app
DOCKERFILE
    expect "the base's PyTorch" "$(cli base inspect "$base" --host "$host" --json | jq -r .torch)" 2.10.0+rocm8

    use_host radeon
    make_base own-packages <<<"FROM lab/python:12"$'\n'"$(torch_in python3 /root/.local/lib/python3.11/site-packages)"
    expect "the base's PyTorch" "$(cli base inspect "$base" --host "$host" --json | jq -r .torch)" 2.10.0+rocm7
    recipe own-packages <<<"check: ['$which_torch']"
    build
    expect_in_image "$which_torch" python3
}

# One build imports torch unannounced, and the other asks for a version that no index has.
pip_builds_see_pytorch() {
    use_host mi210
    make_base sources <<DOCKERFILE
FROM lab/python:12
RUN python3 -m venv --without-pip /srv/env
$(torch_in /srv/env/bin/python3)
RUN for p in 'plain:' 'declared:"torch==2.4.0"'; do d=/opt/\${p%%:*}; mkdir \$d \
    && printf '%s\n' 'import importlib.metadata, os, torch, zipfile' 'name = os.path.basename(os.getcwd())' \
        'def build_wheel(folder, *rest, **more):' '    with zipfile.ZipFile(f"{folder}/{name}-1-py3-none-any.whl", "w") as wheel:' \
        '        wheel.writestr(name + ".py", "print(%r)" % importlib.metadata.version("torch"))' \
        '        for file, text in {"METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: 1", "WHEEL": "Wheel-Version: 1.0", "RECORD": ""}.items():' \
        '            wheel.writestr(f"{name}-1.dist-info/{file}", text)' '    return name + "-1-py3-none-any.whl"' >\$d/backend.py \
    && printf '[build-system]\nrequires = [%s]\nbuild-backend = "backend"\nbackend-path = ["."]\n' "\${p#*:}" >\$d/pyproject.toml; done
DOCKERFILE
    recipe sources <<<'pip: [/opt/plain, /opt/declared]'
    build
    expect_in_image 'python3 -c "import plain, declared"; ls /srv/env/lib/*/*/ | grep -c rockyard || true' $'2.10.0+rocm7\n2.10.0+rocm7\n0'
}

variables_of_the_image() {
    local name
    for name in mi300x radeon; do
        use_host $name
        make_base variables <<'DOCKERFILE'
FROM debian:12-slim
RUN mkdir /models && echo weights >/models/small
ENV HIP_VISIBLE_DEVICES=7 HF_HOME=/models TRITON_CACHE_DIR=/root/.triton
DOCKERFILE
        local use='mkdir -p $TRITON_CACHE_DIR && touch $TRITON_CACHE_DIR/kernel $HF_HOME/large && cat $HF_HOME/small'
        recipe variables <<<"check: ['$use', {run: 'test -z \"\$HIP_VISIBLE_DEVICES\" && test -w /dev/kfd', gpu: true}]"
        build
        expect "the checks" "$(jq -r '[.checks[].state] | join(" ")' report.json)" 'passed passed'
        expect "a run" "$(cli run "$base" --host "$host" --gpus all -- sh -c "$use"'; echo $HIP_VISIBLE_DEVICES' 2>/dev/null </dev/null)" $'weights\n0,1'
    done
    on_host 'mkdir -p odd-home/.cache/hf_home && ln -s -f -n /not/mounted odd-home/.cache/hf_home/mine'
    cli launch "$base" --host "$host" --mount '~/odd-home:/home/dev' --name odd-variables --detach >/dev/null 2>&1
    expect "a launch" "$(cli shell odd-variables --host "$host" -- sh -c "$use"'; readlink $HF_HOME/mine' </dev/null)" $'weights\n/not/mounted'
    cli container remove odd-variables --host "$host" >/dev/null
}

apt_and_triggers() {
    use_host mi300x
    make_base dead-source <<<$'FROM debian:12-slim\nRUN echo deb http://127.0.0.1:22280/retired stable main >/etc/apt/sources.list.d/a.list'
    recipe dead-source <<<$'apt: [tree]\ncheck: [tree --version]'
    build
    expect_warning 'apt source http://127.0.0.1:22280/retired of the base does not work'

    make_base no-apt <<<$'FROM lab/python:12\nRUN rm /usr/bin/apt* /usr/bin/dpkg*'
    recipe no-apt <<<'components: {blocks: {kind: cmake, source: "git://127.0.0.1:22218/blocks"}}'
    build_fails 'has no apt, and this recipe would have to install: build-essential cmake.'
    ! grep -q 'Building' log || fail "the build began"
    recipe no-apt <<<'components: {stamp: {kind: script, options: {build: [touch /out/stamp]}}}'
    build

    local name
    for name in mi300x radeon; do
        use_host $name
        make_base trigger <<<$'FROM debian:12-slim\nONBUILD ENV MODE=app\nONBUILD COPY wanted.txt /app/'
        recipe trigger </dev/null
        build_fails "has the trigger 'ONBUILD COPY wanted.txt /app/'"
    done
    # The job itself looks into a base that it had to pull.
    use_host mi300x
    for name in 'trigger:ONBUILD COPY wanted.txt' 'no-apt:would have to install: build-essential'; do
        base=127.0.0.1:22250/odd/${name%%:*}:1
        on_host "docker tag odd/${name%%:*}:1 $base && docker push -q $base && docker rmi $base" >/dev/null
        recipe pulled <<<'components: {blocks: {kind: cmake, source: "git://127.0.0.1:22218/blocks"}}'
        build_fails "${name#*:}"
    done
}

# The server is the least that the real git-lfs accepts.
large_files() {
    use_host mi300x
    base=lab/python:12
    python3 -c 'if 1:
        import http.server, json
        class Server(http.server.BaseHTTPRequestHandler):
            def answer(self, body):
                self.send_response(200); self.send_header("Content-Type", "application/vnd.git-lfs+json")
                self.send_header("Content-Length", len(body)); self.end_headers(); self.wfile.write(body)
            def do_GET(self): self.answer(b"a kernel")
            def do_POST(self):
                asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["objects"]
                self.answer(json.dumps({"objects": [dict(each, actions={"download": {"href": url}}) for each in asked]}).encode())
        server = http.server.HTTPServer(("127.0.0.1", 0), Server)
        url = "http://127.0.0.1:%d/" % server.server_port
        print(url, flush=True)
        server.serve_forever()' >address 2>/dev/null &
    server=$!
    trap 'kill $server' EXIT
    git init -q -b main large
    printf 'version https://git-lfs.github.com/spec/v1\noid sha256:%s\nsize 8\n' "$(printf 'a kernel' | sha256sum | cut -d' ' -f1)" >large/kernel.co
    echo '*.co filter=lfs diff=lfs merge=lfs -text' >large/.gitattributes
    publish large
    local component='kind: script, source: "git://127.0.0.1:22218/ops", version: large, options: {build: [cp kernel.co /out]}'
    recipe large <<<"components: {large: {$component}}"
    build_fails 'keeps in Git LFS could not be fetched' GIT_LFS_SKIP_SMUDGE
    recipe large <<<"components: {large: {$component, env: {GIT_LFS_SKIP_SMUDGE: '1'}}}"
    build
    git config -f large/.lfsconfig lfs.url "$(cat address)"
    publish large
    recipe large <<<"components: {large: {$component}}"
    build
    expect_in_image 'cat /kernel.co' 'a kernel'

    mkdir -p catalog large/projects/{wanted,other}
    cp large/kernel.co large/projects/wanted
    touch large/projects/other/file
    git -C large rm -q --cached kernel.co && rm large/kernel.co
    publish large
    printf '%s\n' 'format: 1' 'name: part' 'source: git://127.0.0.1:22218/ops' 'versions: [large]' 'folder: projects/wanted' \
        'build: [cp -r projects /out]' >catalog/part.yaml
    recipe large <<<'components: {part: }'
    build
    expect_in_image 'ls /projects; cat /projects/*/*' $'wanted\na kernel'
}

proxies() {
    local proxy='http://ana:s3cret%21@127.0.0.1:9' image
    base=debian:12-slim
    cli host add buildkit proxied@mi300x >/dev/null 2>&1
    cli host add legacy proxied@mi210 >/dev/null 2>&1
    cli host add through-sudo proxied@mi210 --sudo >/dev/null 2>&1
    for host in buildkit legacy through-sudo local; do
        recipe "proxy-$host" <<<"run: ['echo \$https_proxy \$HTTPS_PROXY | tee /dev/stderr | cksum >/seen # $host']"
        [ $host != local ] || export https_proxy=$proxy
        build
        unset https_proxy
        expect "the log" "$(cat log)" '*http://ana:\*\*\*@127.0.0.1:9*'
        expect_in_image 'cat /seen; env | grep -i -c proxy || true' "*$(echo "$proxy $proxy" | cksum)"$'\n0'
        image=$(jq -r .image report.json)
        case $host in
        local) podman save "$image" ;;
        buildkit) ssh -F ssh_config mi300x docker save "$image" ;;
        *) ssh -F ssh_config mi210 docker save "$image" ;;
        esac >image.tar
        expect "the count of the password" "$(cat image.tar log | grep -a -c s3cret || true)" 0
    done
}

pins() {
    use_host mi300x
    base=lab/python:12
    mkdir -p catalog
    local name entry='format: 1\nname: %s\nsource: git://127.0.0.1:22218/ops\nversions: [%s]\nbuild: [cp wants.txt /out/%s]\n%s\n'
    for name in server:kernels-2 kernels-1:compiler-1 kernels-2:compiler-2 compiler-1:a compiler-2:b; do
        git init -q -b main "${name%:*}"
        printf '@@ a heading\nwants %s\n' "${name#*:}" >"${name%:*}/wants.txt"
        publish "${name%:*}"
    done
    # shellcheck disable=SC2059
    {
        printf "$entry" server server server $'needs: {kernels: it calls them}\npins: {kernels: {file: [gone.txt, wants.txt], match: "^wants (.*)"}}' >catalog/server.yaml
        printf "$entry" kernels kernels-1 kernels 'pins: {compiler: {file: wants.txt, match: "^wants (.*)"}}' >catalog/kernels.yaml
        printf "$entry" compiler compiler-1 compiler '' >catalog/compiler.yaml
    }
    local versions='[.components[].version] | sort | join(" ")'
    recipe pins <<<'components: {compiler: , server: }'
    build
    expect "the versions" "$(jq -r "$versions" report.json)" 'compiler-2 kernels-2 server'
    cli run "$(jq -r .image report.json)" --host "$host" -- cat /opt/rockyard/lock.json </dev/null >lock.json
    echo wants kernels-1 >server/wants.txt
    publish server
    build --locked lock.json
    expect "the lock's versions" "$(jq -r "$versions" report.json)" 'compiler-2 kernels-2 server'
    recipe pins <<<'components: {compiler: compiler-2, server: }'
    build
    expect "the versions" "$(jq -r "$versions" report.json)" 'compiler-2 kernels-1 server'
    expect_warning 'kernels pins compiler compiler-1, and this build uses compiler-2'
}

[ $# -gt 0 ] || set -- pytorch_anywhere pip_builds_see_pytorch variables_of_the_image apt_and_triggers large_files proxies pins
for part; do "$part"; done
