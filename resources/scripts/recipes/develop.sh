# shellcheck shell=sh
# Installs the current folder as an editable package.
# setuptools' usual import hook loses to a folder of the package's name, which a checkout in the workspace often is.
if ! grep -s '^ *build-backend' pyproject.toml | grep -q -v setuptools &&
    [ "$(rockyard-tool version setuptools 2>/dev/null | cut -d. -f1)" -ge 64 ] 2>/dev/null; then
    export PIP_CONFIG_SETTINGS=editable_mode=compat
fi
# Through the user's own pip, which knows where their packages go.
[ ! -x "${PYTHONUSERBASE-/none}/bin/pip" ] || exec "$PYTHONUSERBASE/bin/pip" install --no-deps --no-build-isolation --editable .
exec python3 -m pip install --no-deps --no-build-isolation --editable .
