# shellcheck shell=bash
_rockyard_cli() {
    local choice
    COMPREPLY=()
    while IFS= read -r choice; do
        COMPREPLY+=("$(printf %q "$choice")")
    done < <("$1" --complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _rockyard_cli rockyard-cli
