# shellcheck shell=sh
# free_ports COUNT: prints TCP ports that nothing has, from below the range that the kernel hands out.
free_ports() {
    cat /proc/net/tcp /proc/net/tcp6 2>/dev/null | awk -v count="$1" -v start="$(od -A n -N 2 -t u2 /dev/urandom)" '
        { split($2, address, ":"); taken[address[2]] }
        END {
            for (step = 0; count > 0 && step < 9000; step++) {
                port = 20000 + (start + step) % 9000
                if (!(sprintf("%04X", port) in taken)) { print port; count-- }
            }
        }'
}
