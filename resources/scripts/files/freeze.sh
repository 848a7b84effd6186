# shellcheck shell=sh disable=SC2015
# Gives a job its own copy of the files of a mirror that standard input names. A sync writes only by renaming, so hard
# links keep what is there now.
# Arguments: the mirror, the copy's path, a file if the copy is to be just that, and any empty folders.
set -e
state=$HOME/.local/state/rockyard
mirror=$state/sources/mirrors/$1 copy=$state/sources/$2 only=$3
shift 3
mkdir -p "$mirror" "${copy%/*}"
chmod 700 "$state/sources"
touch "$mirror"
if [ -n "$only" ]; then
    cat >/dev/null
    ln "$mirror/$only" "$copy" 2>/dev/null || cp -p "$mirror/$only" "$copy"
else
    mkdir "$copy"
    link=-l
    # Some file systems have no hard links.
    { : >"$copy.a" && ln "$copy.a" "$copy.b"; } 2>/dev/null || link=--preserve=mode,timestamps
    rm -f "$copy.a" "$copy.b"
    cd "$mirror"
    xargs -0 -r cp -P "$link" --parents -t "$copy"
    cd "$copy"
    for folder; do mkdir -p "./$folder"; done
fi
# Builders put modes into their cache keys, and the image's users have to read the files.
chmod -R u=rwX,go=rX,a-s "$copy"

# What is left of builds that never started or were killed, and of projects that are no longer built.
set +e
mkdir -p "$state/sources/jobs"
find "$state/sources/jobs" -mindepth 1 -maxdepth 1 -mtime +0 | while IFS= read -r old; do
    for job in "$state"/jobs/*/"${old##*/}"; do
        [ -d "$job" ] && [ ! -e "$job/outcome" ] || rm -rf "$old"
    done
done
find "$state/sources/mirrors" "$state/sources/jobs" -mindepth 1 -maxdepth 1 -mtime +30 -exec rm -rf {} +
# A copy for runs goes with the last of them. These never had one.
find "$state/sources/runs" -mindepth 1 -maxdepth 1 -mtime +0 2>/dev/null | while IFS= read -r old; do
    [ -d "$old/runs" ] || rm -rf "$old"
done
exit 0
