# shellcheck shell=sh disable=SC2015,SC2034,SC2154
# requires: builds/ask-git
# Prints the commits that one version has and an earlier one lacks. Standard input has a line each for the repository,
# the earlier version and another spelling of it, the same for the later, git's credential setting, and its secret.
read -r url && read -r earlier && read -r earlier_tag && read -r later && read -r later_tag && read -r setting &&
    IFS= read -r secret || exit

# A folder of this computer is read in place.
if [ -d "$url" ]; then
    cd "$url" && said=$(git rev-parse --git-dir 2>&1)
else
    said=$(ask_git clone -q --bare --filter=tree:0 -- "$url" "$scratch/clone" 2>&1) && cd "$scratch/clone"
fi || { printf '@@ error\n%s\n' "$said" && exit; }

# A clone lacks a commit that is on no branch.
commit_of() {
    for name; do
        ask_git rev-parse -q --verify "$name^{commit}" && return
    done 2>/dev/null
    [ ! -d "$url" ] && ask_git fetch -q origin "$1" 2>/dev/null && git rev-parse -q --verify 'FETCH_HEAD^{commit}'
}

from=$(commit_of "$earlier" "$earlier_tag") || { printf '@@ missing\n%s\n' "$earlier" && exit; }
to=$(commit_of "$later" "$later_tag") || { printf '@@ missing\n%s\n' "$later" && exit; }
format='%H%x09%P%x09%an%x09%cs%x09%<(200,trunc)%s'
list() { git -c log.showSignature=false log --no-mailmap --format="$format" "$@" --; }
echo '@@ ends'
list -1 "$from" && list -1 "$to"
printf '%s\n' '@@ bases' "$(git merge-base --all "$from" "$to")" '@@ dropped' "$(git rev-list --count "$to..$from")" '@@ commits'
list --topo-order --max-count=50001 "$from..$to"
