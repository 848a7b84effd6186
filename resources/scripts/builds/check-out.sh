# shellcheck shell=sh disable=SC2015,SC2016
# Makes a folder of ours on this computer a checkout of one commit.
# Arguments: the folder, the repository, the commit, "submodules" or nothing, then each mirror and what it stands for.
set -e
folder=$1 url=$2 commit=$3 submodules=$4
shift 4
[ ! -d "$folder/.git" ] || [ "$(cat "$folder.done" 2>/dev/null)" != "$commit" ] || exit 0
rm -f "$folder.done"

# set_for_git KEY VALUE
set_for_git() {
    number=${GIT_CONFIG_COUNT:-0}
    export "GIT_CONFIG_KEY_$number=$1" "GIT_CONFIG_VALUE_$number=$2" GIT_CONFIG_COUNT=$((number + 1))
}
set_for_git core.autocrlf false
set_for_git core.hooksPath /dev/null
while [ $# -gt 0 ]; do
    set_for_git "url.$1.insteadOf" "$2"
    shift 2
done

git init -q "$folder"
cd "$folder"
git config remote.origin.url "$url"
# Not every server gives out a commit by its name.
git fetch -q --depth=1 origin "$commit" 2>/dev/null ||
    git fetch -q --depth=2147483647 origin '+refs/heads/*:refs/remotes/origin/*' '+refs/tags/*:refs/tags/*'
git checkout -q --force --detach "$commit"
if [ -n "$submodules" ]; then
    git submodule --quiet sync --recursive
    git submodule --quiet update --init --recursive --force
fi
git clean -q -ffdx
git submodule --quiet foreach --recursive git clean -q -ffdx

lfs='has_pointers() { git grep -q -e "^version https://git-lfs" -- ":(attr:filter=lfs)"; }
    ! has_pointers || { git lfs install --local --skip-repo >/dev/null && git lfs pull && ! has_pointers; }'
sh -c "$lfs" && git submodule --quiet foreach --recursive "$lfs" ||
    { echo "Its files in Git LFS could not be fetched. That needs git-lfs on this computer." >&2 && exit 1; }
echo "$commit" >"$folder.done"
