# shellcheck shell=sh
# edit SED-SCRIPT FILE...: fails for a file that stays the same.
script=$1
shift
for file; do
    before=$(cksum <"$file") && sed -E -i -e "$script" "$file" || exit
    [ "$before" != "$(cksum <"$file")" ] || { echo "error: the edit '$script' found nothing in $file" && exit 1; }
done
