# Saves each of TheRock's tests the same slow steps. The stand-in only looks for Fortran, Texinfo and EGL.
FROM lab/devel:12
RUN apt-get update \
    && apt-get install -y --no-install-recommends ccache libdw1 libgfortran5 libnuma1 \
    && rm -rf /var/lib/apt/lists/* \
    && python3 -m venv --system-site-packages /opt/venv \
    && ln -s /bin/true /usr/local/bin/gfortran && ln -s /bin/true /usr/local/bin/makeinfo \
    && install -D /dev/null /usr/include/EGL/egl.h
