# shellcheck shell=sh
# Builders can't copy a folder over a link to one, such as /bin or AMD's /opt/rocm. So its files go where that leads.
cd /out || exit
find . -depth -mindepth 1 -type d | while IFS= read -r folder; do
    [ -L "${folder#.}" ] || continue
    [ -d "${folder#.}" ] || continue
    real=$(readlink -f "${folder#.}")
    case $real in /out/* | /src/* | /tmp/* | "${folder#.}"/*) continue ;; esac
    mkdir -p ".$real" && cp -a -l -f "$folder/." ".$real" && rm -rf "$folder" || exit
done
