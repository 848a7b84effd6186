# shellcheck shell=sh disable=SC2015,SC2086,SC2154
# requires: builds/ask-git
# Prints each repository's refs, all asked at once. Standard input has seven lines for each: a name, a git URL, a ref,
# another spelling of that ref, any files to print in place of the refs, the name of git's credential setting, and the
# secret for that setting.

start_empty_clone() {
    git init -q --bare "$scratch/$name.git" && cd "$scratch/$name.git" && git remote add origin "$url"
}

# Each is a line with its path and its content in base64. Only those files travel, where the server can filter.
print_files() {
    said=$(start_empty_clone 2>&1 && ask_git fetch -q --depth=1 --filter=blob:none origin "$ref" 2>&1) &&
        cd "$scratch/$name.git" || { printf '@@ error %s\n%s\n' "$name" "$said" && return; }
    echo "@@ files $name"
    for file in $(git ls-tree --name-only "$ref" -- "$@"); do
        said=$(ask_git cat-file blob "$ref:$file" 2>&1 >content) || { printf '@@ error %s\n%s\n' "$name" "$said" && return; }
        echo "$file $(head -c 1000000 content | base64 | tr -d '\n')"
    done
    if [ "$1" = .gitmodules ] && [ -s content ]; then
        echo "@@ links $name"
        git -c core.quotePath=false ls-tree -r "$ref" | grep '^160000 '
    fi
}

# A server that is slow to send the commit has it.
check_commit() {
    start_empty_clone || return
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

while read -r name && read -r url && read -r ref && read -r spelling && read -r files &&
    read -r setting && IFS= read -r secret; do
    if [ -n "$files" ]; then print_files $files; else resolve; fi >"$scratch/$name.refs" &
done
wait
cat "$scratch"/*.refs
