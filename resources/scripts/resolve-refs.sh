# shellcheck shell=sh
# Prints the commit behind each version. Arguments, in fours: a name, a git URL, a ref, another spelling of that ref.
export GIT_TERMINAL_PROMPT=0 GIT_HTTP_LOW_SPEED_LIMIT=1 GIT_HTTP_LOW_SPEED_TIME=30

# Only a repository's history can turn an abbreviated commit into a whole one.
expand_commit() {
    scratch=$(mktemp -d) || return
    git clone -q --bare --filter=tree:0 -- "$1" "$scratch" 2>/dev/null &&
        git -C "$scratch" rev-parse -q --verify "$2^{commit}"
    rm -rf "$scratch"
}

while [ $# -gt 0 ]; do
    if refs=$(git ls-remote -- "$2" HEAD 'refs/heads/*' 'refs/tags/*' "$3" "$4" 2>&1); then
        printf '@@ refs %s\n%s\n' "$1" "$refs"
        if printf '%s\n' "$3" | grep -q -E '^[0-9a-fA-F]{7,39}$'; then
            echo "@@ commit $1"
            expand_commit "$2" "$3"
        fi
    else
        printf '@@ error %s\n%s\n' "$1" "$refs"
    fi
    shift 4
done
