# As rocm/pytorch for ROCm 7.2: math libraries in /opt/rocm, and torch and Triton in a venv. It also has an old aiter.
FROM lab/rocm-slim:12
ENV PATH=/opt/venv/bin:/opt/rocm/bin:$PATH
RUN dpkg --install /var/rocm-apt/rocprofiler-sdk.deb && touch /opt/rocm/lib/librocblas.so \
    && stand-in venv /opt/venv && stand-in torch python3 2.10.0+rocm7.2.4 && stand-in old_aiter python3 amd_aiter
