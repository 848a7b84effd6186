# shellcheck shell=sh
# Runs inside a container: the command in the arguments, or the image's best shell.
# Root installs for the whole container, and must leave no files of its own in the user's home.
case ${PYTHONUSERBASE-} in */.rockyard/python-*)
    if [ "$HOME" = /root ]; then
        PATH=${PATH#"$PYTHONUSERBASE/bin:"}
        unset PYTHONUSERBASE TORCHINDUCTOR_CACHE_DIR
    fi
    ;;
esac
[ $# -eq 0 ] || exec "$@"
[ "$PWD" != / ] || cd || true
export LANG="${LANG:-C.UTF-8}"
# Not a login shell: /etc/profile would reset the image's PATH.
command -v bash >/dev/null && exec bash
exec sh
