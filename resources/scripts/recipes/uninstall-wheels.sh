# shellcheck shell=sh
# uninstall-wheels COMPONENT: makes way for the user's checkout.
cd "/opt/rockyard/wheels/$1" 2>/dev/null || exit 0
for wheel in *.whl; do python3 -m pip uninstall --yes "${wheel%%-*}" || exit; done
rm -r "/opt/rockyard/wheels/$1"
