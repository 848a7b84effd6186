# shellcheck shell=sh disable=SC1091,SC2154
# Sourced by each compiling step, in its source. Takes $name, $gigabytes (for each job), $jobs (a number, or "fit")
# and $ccache. /var/cache/rockyard is there where the builder has cache mounts, and all its builds share it.

# Podman and the legacy builder read the two streams apart, and would put an error into the middle of another line.
exec 2>&1
export WHEELS="/out/opt/rockyard/wheels/$name"
mkdir -p /out
shared=/var/cache/rockyard
# Left to itself, torch takes the folder of hipcc, which among wheels has no headers.
[ "$(rockyard-tool rocm-path)" = /usr ] || export ROCM_HOME="${ROCM_HOME:-$(rockyard-tool rocm-path)}"

# Stages that run side by side each hold a claim on a part of the memory that was free when the first began. A claim
# is a locked file, so it ends with its step, however that ends. Descriptor 9 holds ours.
claim_memory() {
    claimed=0
    for claim in "$1"/claim.*; do
        if flock -n "$claim" true; then rm -f "$claim"; else claimed=$((claimed + $(cat "$claim"))); fi
    done
    free=$(awk '/^MemAvailable:/ { print int($2 * 0.8 / 1048576) }' /proc/meminfo)
    [ "$claimed" -gt 0 ] || echo "$free" >"$1/budget"
    budget=$(cat "$1/budget")
    alone=$((budget / gigabytes))
    [ "$alone" -le "$(nproc)" ] || alone=$(nproc)
    [ "$alone" -ge 1 ] || alone=1
    count=$(((budget - claimed) / gigabytes))
    [ "$count" -le "$alone" ] && [ "$claimed" -gt 0 ] || count=$alone
    # Waiting is quicker than compiling with a few jobs, but not behind a step that runs for hours. One that has run
    # for a minute has shown what it really uses, and half of what it leaves is safe.
    if [ "$jobs" = fit ] && [ $((count * 2)) -lt "$alone" ]; then
        count=$((free / 2 / gigabytes))
        [ "$count" -ge 1 ] && [ -z "$(find "$1" -name 'claim.*' -mmin -1)" ] || return 1
        [ "$count" -le "$alone" ] || count=$alone
    fi
    [ "$jobs" != fit ] || jobs=$count
    claim=$(mktemp "$1/claim.XXXXXX")
    echo $((jobs * gigabytes)) >"$claim"
    exec 9<"$claim"
    flock 9
}

claims=$shared/claims
[ -d $shared ] || claims=/tmp/claims
mkdir -p $claims
if command -v flock >/dev/null; then
    exec 8>$claims/gate
    until flock 8 && claim_memory $claims; do
        flock -u 8
        [ -n "${waiting-}" ] || echo "Waiting for the memory that other stages use"
        waiting=yes
        sleep 0.5
    done
    exec 8>&-
elif [ "$jobs" = fit ]; then
    jobs=1
fi
# A build's own limit comes as the address of a host name, which no builder puts into a cache key.
most=$(sed -n 's/^127\.0\.0\.\([1-9][0-9]*\)[[:space:]]*rockyard-jobs$/\1/p' /etc/hosts | head -n 1)
[ "$jobs" -le "${most:-$jobs}" ] || jobs=$most
export MAX_JOBS="$jobs" CMAKE_BUILD_PARALLEL_LEVEL="$jobs"
echo "Compiling $name with $jobs job$([ "$jobs" = 1 ] || echo s)"

# A base without ccache borrows the distribution's, which is kept with the cache. Without a network it goes without.
get_ccache() (
    command -v ccache && exit
    . /opt/rockyard/lib/apt.sh
    flock 7
    borrow_package ccache $shared && ccache --version
) 7>$shared/ccache.lock

# hipcc calls clang by its whole path, and is itself mostly called so. It gets a likeness of clang's folder, in which
# clang is ccache. A compiler's list of headers lacks those that only a GPU's pass reads, so here ccache preprocesses.
cache_hipcc() {
    clangs=$(PATH=$PATH:$(rockyard-tool rocm-path)/bin hipconfig --hipclangpath 2>/dev/null) && clangs=$(cd "$clangs" && pwd -P) &&
        [ "${clangs##*/}" = bin ] && mkdir -p /tmp/hip-clang/bin || return 0
    find "${clangs%/*}/" -mindepth 1 -maxdepth 1 ! -name bin -exec ln -s -f -t /tmp/hip-clang {} +
    find "$clangs/" -mindepth 1 -maxdepth 1 -exec ln -s -f -t /tmp/hip-clang/bin {} +
    for real in "$clangs"/clang "$clangs"/clang++ "$clangs"/clang-[0-9]* "$clangs"/clang++-[0-9]*; do
        [ -x "$real" ] || continue
        compiler=/tmp/hip-clang/bin/${real##*/}
        rm "$compiler" && printf '#!/bin/sh\nexec ccache %s "$@"\n' "$real" >"$compiler" && chmod +x "$compiler"
        # CMake puts ccache before this too, which knows a compiler by its date.
        touch -r "$real" "$compiler"
    done
    export HIP_CLANG_PATH=/tmp/hip-clang/bin
}

# One folder, so that one limit holds for all of it. ccache can't see that ROCm's device libraries have changed, so
# ROCm's version is a part of every key.
export CCACHE_DIR=$shared/objects CCACHE_EXTRAFILES=/tmp/rocm-version
[ -d $shared ] || CCACHE_DIR=/tmp/objects
find $shared -maxdepth 1 -name 'objects-*' -mtime +30 -exec rm -rf {} + 2>/dev/null || true
rockyard-tool rocm-version >$CCACHE_EXTRAFILES || true
# BuildKit drops a whole cache mount that is over its limit. That comes like the limit on jobs, in hundreds of megabytes.
room=$(awk '$2 == "rockyard-cache" { split($1, byte, "."); print (byte[3] * 256 + byte[4]) * 100; exit }' /etc/hosts)
[ "${room:-0}" -gt 0 ] && [ "$room" -lt 30000 ] || room=30000
export CCACHE_MAXSIZE="${CCACHE_MAXSIZE:-${room}M}"
if [ -d $shared ] && [ "$ccache" = yes ] && find . -type f | grep -q -E '\.(c|cc|cpp|cxx|cu|hip)$' &&
    get_ccache >/dev/null 2>&1; then
    mkdir -p /tmp/compilers
    for compiler in cc c++ gcc g++ clang clang++ "$(uname -m)-linux-gnu-gcc" "$(uname -m)-linux-gnu-g++"; do
        real=$(command -v "$compiler") || continue
        # Given the compiler's full list of headers, ccache need not preprocess a new file first, which can double its time.
        # shellcheck disable=SC2016
        printf '%s\n' '#!/bin/sh' "real=$real" 'case " $* " in' \
            '*" -MD "*) CCACHE_DEPEND=1 exec ccache $real "$@" ;;' \
            '*" -M"* | *,-M* | *" -E "* | *".s "*) exec ccache $real "$@" ;;' \
            '*" -c "*) CCACHE_DEPEND=1 exec ccache $real "$@" -MD -MF /tmp/compilers/$$.d ;;' \
            'esac' 'exec $real "$@"' >"/tmp/compilers/$compiler"
        chmod +x "/tmp/compilers/$compiler"
    done
    cache_hipcc
    export PATH="/tmp/compilers:$PATH" CMAKE_HIP_COMPILER_LAUNCHER=ccache \
        CCACHE_SLOPPINESS=include_file_ctime,include_file_mtime
fi
