# shellcheck shell=sh disable=SC2154
# requires: launch/seed-cache
# Runs inside a container: the command in the arguments, or the image's best shell.
# Root installs for the whole container, and must leave no files of its own in the user's home.
case ${PYTHONUSERBASE-} in */.rockyard/python-*)
    if [ "$HOME" = /root ]; then
        PATH=${PATH#"$PYTHONUSERBASE/bin:"}
        unset PYTHONUSERBASE TORCHINDUCTOR_CACHE_DIR
    fi
    ;;
esac
# A cache that the launch has moved into the home gets what the image had in it.
for name in ${ROCKYARD_CACHES-}; do
    eval "own=\$$name theirs=\$ROCKYARD_IMAGE_$name"
    if [ "$HOME" = /root ] && [ "${own#/root/}" = "$own" ]; then
        export "$name=$theirs"
    else
        seed_cache "$theirs" "$own"
    fi
done
[ $# -eq 0 ] || exec "$@"
[ "$PWD" != / ] || cd 2>/dev/null || true
export LANG="${LANG:-C.UTF-8}"
# Not a login shell: /etc/profile would reset the image's PATH.
command -v bash >/dev/null && exec bash
exec sh
