# A base without ROCm for the Primus stack. pip finds Debian's wheel where it would find PyPI's. The assembler only
# copies.
FROM lab/devel:12
ENV PIP_FIND_LINKS=/usr/share/python-wheels
RUN apt-get update && apt-get install -y --no-install-recommends python3-wheel-whl && rm -rf /var/lib/apt/lists/* \
    && printf '%s\n' '#!/bin/sh -e' \
        'for word; do case $word in *.s) source=$word ;; *.co) object=$word ;; esac; done' \
        'cp "$source" "$object"' >/usr/local/bin/amdclang \
    && chmod +x /usr/local/bin/amdclang
