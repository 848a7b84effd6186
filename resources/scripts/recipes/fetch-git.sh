# shellcheck shell=sh disable=SC2015
# fetch-git URL REF [--submodules]: leaves the repository in /src, at that branch, tag or commit.
set -e
keep_pointers=${GIT_LFS_SKIP_SMUDGE-}
export GIT_LFS_SKIP_SMUDGE=1
rm -rf /src
git clone -q --filter=blob:none --no-checkout "$1" /src
cd /src
case $2 in
refs/*) git fetch -q origin "$2" && git checkout -q FETCH_HEAD || exit ;;
*)
    # A clone lacks a commit that is on no branch.
    [ ${#2} -lt 40 ] || git cat-file -e "$2" 2>/dev/null || git fetch -q origin "$2"
    git checkout -q "$2" --
    ;;
esac
[ -z "$3" ] || git submodule update --init --recursive

# A clone has only pointers to the files in Git LFS.
fetch_large_files() {
    git grep -q -e '^version https://git-lfs' -- ':(attr:filter=lfs)' || return 0
    rockyard-tool need git-lfs --unless 'git lfs version'
    git lfs install --local --skip-smudge >/dev/null && git lfs pull && ! git lfs ls-files | grep -m 3 '^[0-9a-f]* - ' && return
    echo "error: the Git LFS files of $(git config remote.origin.url) could not be fetched"
    exit 1
}
case $keep_pointers in 1 | true) exit 0 ;; esac
{ pwd && git submodule foreach --quiet --recursive pwd; } | while IFS= read -r folder; do
    cd "$folder"
    fetch_large_files </dev/null
done
