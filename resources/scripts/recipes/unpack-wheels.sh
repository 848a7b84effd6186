# shellcheck shell=sh
# unpack-wheels COMPONENT
# Puts its wheels' files into /out where pip would, so that one copy brings all of it, in a layer that no other component
# changes. Their records wait beside the wheels: install-wheels has to read those of an older version first.
wheels=/opt/rockyard/wheels/$1 root=/tmp/rockyard-unpacked
cd / && mkdir -p "${wheels%/*}" && ln -s "/out$wheels" "$wheels" || exit
# After a failure install-wheels calls pip itself, and shows what that says.
python3 -m pip install --no-cache-dir --no-deps --ignore-installed --root $root "$wheels"/*.whl >/dev/null 2>&1 || exit 0
cd $root || exit
find . \( -name site-packages -o -name dist-packages \) -prune | while IFS= read -r site; do
    mkdir -p "$wheels/.records/$site" && mv "$site"/*.dist-info "$wheels/.records/$site" || exit
done || exit
# A builder gives the image's folders the owners and modes of these.
find . -mindepth 1 -type d | while IFS= read -r folder; do
    [ ! -d "${folder#.}" ] || { chown --reference="${folder#.}/." "$folder" && chmod --reference="${folder#.}/." "$folder"; }
done
cp -a -l -f . /out && cd / && rm -rf $root && exec /opt/rockyard/bin/rockyard-tool follow-links
