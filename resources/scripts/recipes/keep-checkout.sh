# shellcheck shell=sh
# Keeps the source as it is before the build, for an editable component.
cp -a /src /checkout && chmod -R a+rX /checkout
