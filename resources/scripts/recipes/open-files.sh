# shellcheck shell=sh disable=SC3045
# A login, and from Docker 29 a build step, starts with 1,024 open files, which a large link runs out of. Past a million,
# programs that close every descriptor take minutes to start.
ulimit -S -n 1048576 2>/dev/null || ulimit -S -n "$(ulimit -H -n)" 2>/dev/null || true
