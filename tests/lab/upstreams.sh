# shellcheck shell=bash
# Stand-in upstreams: small git repositories, wheels and archives shaped like the real ones. Each script in upstreams/
# makes some with the functions below. The lab serves https://github.com/A/B from $GIT_ROOT/github.com/A/B, and any
# other https://SERVER/PATH from $WEB_ROOT/SERVER/PATH.

lab_git() {
    GIT_CONFIG_GLOBAL=/dev/null git -c user.name=Lab -c user.email=lab@example.invalid -c init.defaultBranch=main \
        -c protocol.file.allow=always "$@"
}

# Goes to a new, empty folder.
start_folder() {
    cd "$(mktemp -d -p "$DRAFTS")" || return
    chmod 755 .
}

start_repository() {
    start_folder
    lab_git init -q --template=
}

commit_all() {
    lab_git add -A
    lab_git commit -q --allow-empty -m "$1"
}

# add_submodule NAME FOLDER: records a published repository under the address that the real one has.
add_submodule() {
    mkdir -p "$2"
    lab_git config -f .gitmodules "submodule.$2.path" "$2"
    lab_git config -f .gitmodules "submodule.$2.url" "https://$1.git"
    lab_git update-index --add --cacheinfo "160000,$(git -C "$GIT_ROOT/$1.git" rev-parse HEAD),$2"
}

# publish NAME: serves the current repository, for example as github.com/ROCm/aiter.
publish() {
    rm -rf "${GIT_ROOT:?}/$1.git"
    lab_git clone -q --bare --template= . "$GIT_ROOT/$1.git"
}

# publish_wheel INDEX NAME VERSION [METADATA LINE]...: packs the current folder into an index such as pypi/simple.
publish_wheel() {
    local project=$WEB_ROOT/$1/${2//[_.]/-} stem=${2//[-.]/_}-$3
    project=${project%/*}/$(basename "${project,,}")
    mkdir -p "$project" "$stem.dist-info"
    printf '%s\n' 'Metadata-Version: 2.1' "Name: $2" "Version: $3" "${@:4}" >"$stem.dist-info/METADATA"
    printf '%s\n' 'Wheel-Version: 1.0' 'Root-Is-Purelib: true' 'Tag: py3-none-any' >"$stem.dist-info/WHEEL"
    touch "$stem.dist-info/RECORD"
    find . -type f -printf '%P,,\n' >"$stem.dist-info/RECORD"
    rm -f "$project/$stem-py3-none-any.whl"
    zip -q -r "$project/$stem-py3-none-any.whl" .
    rm -r "$stem.dist-info"
    (cd "$project" && for wheel in *.whl; do echo "<a href=\"$wheel\">$wheel</a>"; done >index.html)
}

# publish_module INDEX NAME VERSION [METADATA LINE]...: a wheel with one module that knows its version.
publish_module() (
    start_folder
    echo "__version__ = '$3'" >"${2//[-.]/_}.py"
    publish_wheel "$@"
)

# make_upstreams STATE SCRIPT...
make_upstreams() {
    GIT_ROOT=$1/git WEB_ROOT=$1/www DRAFTS=$1/drafts
    shift
    mkdir -p "$GIT_ROOT" "$WEB_ROOT" "$DRAFTS"
    chown -R 0 "$GIT_ROOT"
    local script
    for script; do
        # shellcheck source=/dev/null
        (. "$script")
    done
    rm -rf "$DRAFTS"
    chown -R "$LAB_UID" "$GIT_ROOT"
}
