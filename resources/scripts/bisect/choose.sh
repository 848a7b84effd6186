# shellcheck shell=sh
# Has git's own bisect choose, in a repository with the shape of the real history.
# Arguments: a folder with the file `stream` for git fast-import, the marks of the bad and the good end, then each verdict
# and its mark. Prints the commit that git wants tried, those that may be the first bad one, and each mark's commit.
set -e
cd "$1"
unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
commit() { sed -n "s/^:$1 //p" marks; }
# With the statuses 2 and 3 it ends: only skipped commits are left, or a merge base is bad.
bisect() { git bisect "$@" >&2 || [ $? -eq 2 ] || [ -z "$(suspects)" ]; }
suspects() { git rev-list --topo-order refs/bisect/bad --not --glob='refs/bisect/good-*'; }

git init -q .
git fast-import --quiet --export-marks=marks <stream
git update-ref HEAD "$(commit "$2")"
bisect start --no-checkout "$(commit "$2")" "$(commit "$3")"
shift 3
while [ $# -gt 0 ]; do
    bisect "$1" "$(commit "$2")"
    shift 2
done
printf '%s\n' '@@ next' "$(git rev-parse BISECT_HEAD)" '@@ suspects' "$(suspects)" '@@ marks'
cat marks
