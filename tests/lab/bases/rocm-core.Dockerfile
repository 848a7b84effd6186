# As the -full images: ROCm in /opt/rocm/core, with the trace decoder. Its torch is in a venv that is not on PATH, and
# it does not run as root.
FROM lab/devel:12
COPY stand-in /usr/local/bin/
RUN stand-in rocm /opt/rocm/core 10.1.0 && stand-in profiler /opt/rocm/core 1.4.0 \
    && touch /opt/rocm/core/lib/librocblas.so && stand-in decoder /opt/rocm/core/lib bundled \
    && stand-in venv /opt/venv && stand-in torch /opt/venv/bin/python3 2.14.0+rocm10.1.0 \
    && useradd --create-home rocm-user
USER rocm-user
