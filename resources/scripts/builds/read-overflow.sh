# shellcheck shell=sh
# The one step of a build that copies out what recipes/step.sh put aside. $REQUEST has the file's name, the job's id,
# the first byte wanted, and `running`, `ended` or `forget`.
# shellcheck disable=SC2086
set -- $REQUEST
file=/dev/rockyard-logs/$1
most=32000000
PATH=/usr/bin:/bin
mkdir /rockyard-overflow && cd /rockyard-overflow || exit

# Builds that reach the same step at the same time share it, and so its file.
if [ "$4" = forget ]; then
    rm -f "$file.reader.$2"
    ls "$file".reader.* || rm -f "$file" "$file.end"
    find /dev/rockyard-logs -type f -mtime +7 -delete
    exit 0
fi
: >"$file.reader.$2"
waits=0
while [ "$4" = running ] && [ ! -e "$file.end" ] && [ "$(wc -c <"$file")" -le "$3" ] && [ $waits -lt 15 ]; do
    waits=$((waits + 1))
    sleep 0.2
done
if [ "$4" != running ] || [ -e "$file.end" ]; then : >last; fi
[ -e "$file" ] || exit 1
size=$(($(wc -c <"$file") - $3))
[ $size -le $most ] || { size=$most && rm -f last && : >behind; }
# This layer stays in BuildKit's cache until that is pruned, so it is kept small.
if command -v gzip >/dev/null; then pack='gzip -1' piece=piece.gz; else pack=cat piece=piece; fi
tail -c "+$(($3 + 1))" "$file" | head -c $size | $pack >$piece
