# shellcheck shell=sh disable=SC1091
# hold [DISTRIBUTION]...: keeps pip from swapping the wheels made for ROCm, apart from those named.
. /opt/rockyard/lib/distributions.sh
# ROCm's Triton has other names than the usual one, whose files would overwrite it.
guarded | awk -v free=" $* " '!index(free, " " $1 " ") && !($1 ~ /triton/ && free ~ / triton /)' >/opt/rockyard/held.txt
awk '{ print $1 "==" $2 } $1 ~ /triton/ { names[$1] }
    END { for (name in names) if (!("triton" in names)) print "triton==0" }' /opt/rockyard/held.txt >/opt/rockyard/constraints.txt
