# A base without ROCm for the Primus stack. pip finds Debian's wheel where it would find PyPI's. The assembler only
# copies, and nothing runs ffmpeg, which would take most of a minute to install.
FROM lab/devel:12
ENV PIP_FIND_LINKS=/usr/share/python-wheels
RUN apt-get update && apt-get install -y --no-install-recommends python3-wheel-whl && rm -rf /var/lib/apt/lists/* \
    && ln -s /bin/true /usr/local/bin/ffmpeg \
    && printf '%s\n' '#!/bin/sh -e' \
        'for flag in -mcpu=gfx950 amdgcn-amd-amdhsa assembler; do echo "$*" | grep -q -e "$flag"; done' \
        'for word; do case $word in *.s) source=$word ;; *.co) object=$word ;; esac; done' \
        'cp "$source" "$object"' >/usr/local/bin/amdclang \
    && chmod +x /usr/local/bin/amdclang
