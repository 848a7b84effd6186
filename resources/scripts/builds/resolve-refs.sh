# shellcheck shell=sh
# Prints each repository's refs, all asked at once. Standard input has seven lines for each: a name, a git URL, a ref,
# another spelling of that ref, the name and the value of git's credential setting, and the secret that it reads.
export GIT_TERMINAL_PROMPT=0 GIT_HTTP_LOW_SPEED_LIMIT=1 GIT_HTTP_LOW_SPEED_TIME=30
scratch=$(mktemp -d) || exit
trap 'rm -rf "$scratch"' EXIT

# The empty helper keeps the user's own from storing the secret.
ask_git() {
    ROCKYARD_SECRET=$secret git ${setting:+-c credential.helper= -c "$setting=$helper"} "$@"
}

# A server that is slow to send the commit has it.
check_commit() {
    git init -q --bare "$scratch/$name.git" && cd "$scratch/$name.git" && git remote add origin "$url" || return
    ROCKYARD_SECRET=$secret timeout 5 git ${setting:+-c credential.helper= -c "$setting=$helper"} \
        fetch -q --depth=1 --filter=tree:0 origin "$ref" 2>&1 | grep -q 'not our ref' && echo "@@ missing $name"
}

resolve() {
    if ! refs=$(ask_git ls-remote -- "$url" HEAD 'refs/heads/*' 'refs/tags/*' "$ref" "$spelling" 2>&1); then
        printf '@@ error %s\n%s\n' "$name" "$refs"
        return
    fi
    printf '@@ refs %s\n%s\n' "$name" "$refs"
    # Only a repository's history can turn an abbreviated commit into a whole one.
    if printf '%s\n' "$ref" | grep -q -E '^[0-9a-fA-F]{7,39}$'; then
        echo "@@ commit $name"
        ask_git clone -q --bare --filter=tree:0 -- "$url" "$scratch/$name.git" 2>/dev/null &&
            git -C "$scratch/$name.git" rev-parse -q --verify "$ref^{commit}"
    elif [ ${#ref} -eq 40 ] && ! printf '%s\n' "$refs" | grep -q -i -F -e "$ref"; then
        check_commit
    fi
}

while read -r name && read -r url && read -r ref && read -r spelling && read -r setting && read -r helper &&
    IFS= read -r secret; do
    resolve >"$scratch/$name.refs" &
done
wait
cat "$scratch"/*.refs
