# shellcheck shell=sh
# An engine knows a layer only on top of the same layers. Any other that it holds has to be loaded again, but can come
# from its own archive of an image that has it.

# tar runs this for each file. Names differ between engines, so a layer is known by its digest.
# shellcheck disable=SC2016
pass_on_if_wanted='
    [ "$most" = 0 ] || [ "$TAR_SIZE" -le "$most" ] || exec cat >/dev/null
    gzip -d -c -f >layer || { rm -f layer; exec cat >/dev/null; }
    digest=sha256:$(sha256sum <layer | cut -c1-64)
    for pair in $wanted; do
        name=${pair#*=}
        [ "${pair%=*}" = "$digest" ] && [ ! -e "$name" ] || continue
        mkdir -p "$(dirname "$name")" && ln layer "$name" && tar -c -b 1 -f - "$name" | head -c -1024 && rm "$name" && : >"$name"
    done
    rm layer'

# print_borrowed FOLDER IMAGE 'DIGEST=NAME...' MOST_BYTES ENGINE...: as files of an archive, without its end.
print_borrowed() (
    work=$1 lender=$2
    export wanted="$3" most="$4"
    shift 4
    mkdir "$work" && cd "$work" || exit
    "$@" save "$lender" </dev/null | tar -x -f - --to-command "$pass_on_if_wanted"
    cd / && rm -rf "$work"
)
