# shellcheck shell=sh
# Podman reads all its images to answer about one, and fails if any other is half made or half deleted. Its message may then
# end as that about a missing image does.
tripped='(locating|for) image with ID|layer not known'

# steadily COMMAND...: for one that reads no input and prints text. It is tried again if it has tripped so.
steadily() (
    for _ in 1 2 3 4 5 6 7 8; do
        said=$({ answer=$("$@"); printf '@status %s\n%s' $? "$answer"; } 2>&1)
        complaint=${said%%@status *} said=${said#*@status } status=${said%%[!0-9]*}
        if [ "$status" -eq 0 ] || ! echo "$complaint" | grep -q -E "$tripped"; then break; fi
        sleep 0.1
    done
    printf %s "$complaint" >&2
    [ "$said" = "$status" ] || printf '%s\n' "${said#"$status"?}"
    exit "$status"
)
