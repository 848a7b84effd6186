# shellcheck shell=sh disable=SC2015
# fetch-git URL REF [--folder PATH] [--submodules]: leaves the repository in /src, at that branch, tag or commit.
set -e
url=$1 ref=$2 folder='' keep_pointers=${GIT_LFS_SKIP_SMUDGE-}
shift 2
[ "${1-}" != --folder ] || { folder=$2 && shift 2; }
export GIT_LFS_SKIP_SMUDGE=1
rm -rf /src
git clone -q --filter=blob:none --no-checkout "$url" /src
cd /src
[ -z "$folder" ] || { git sparse-checkout init --cone && git sparse-checkout set "$folder"; } || exit
case $ref in
refs/*) git fetch -q origin "$ref" && git checkout -q FETCH_HEAD || exit ;;
*)
    # A clone lacks a commit that is on no branch.
    [ ${#ref} -lt 40 ] || git cat-file -e "$ref" 2>/dev/null || git fetch -q origin "$ref"
    git checkout -q "$ref" --
    ;;
esac
# The project may have had a repository of its own.
[ -z "$folder" ] || [ -d "$folder" ] || { git sparse-checkout disable && folder=''; } || exit
[ $# -eq 0 ] || git submodule update --init --recursive

# A clone has only pointers to the files in Git LFS.
has_pointers() {
    git grep -l -e '^version https://git-lfs' -- ":(attr:filter=lfs)$folder"
}

case $keep_pointers in 1 | true) exit 0 ;; esac
{ pwd && git submodule foreach --quiet --recursive pwd; } | while IFS= read -r repository; do
    cd "$repository"
    has_pointers >/dev/null || continue
    rockyard-tool need git-lfs --unless 'git lfs version' </dev/null
    git lfs install --local >/dev/null && git lfs pull ${folder:+--include "$folder"} </dev/null && ! has_pointers ||
        { echo "error: the Git LFS files of $(git config remote.origin.url) could not be fetched" && exit 1; }
done
