# Compilers and Python's headers, as AMD's images have them. It has no ROCm, and no ccache.
FROM lab/python:12
RUN apt-get update \
    && apt-get install -y --no-install-recommends autoconf automake build-essential cmake curl libtool ninja-build \
        pkg-config python3-dev python3-venv \
    && rm -rf /var/lib/apt/lists/*
