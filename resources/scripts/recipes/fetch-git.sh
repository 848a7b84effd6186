# shellcheck shell=sh disable=SC2015
# fetch-git URL REF [--submodules]: leaves the repository in /src, at that branch, tag or commit.
set -e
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
