# As rocm/dev-ubuntu-24.04:7.2.4: ROCm from apt, no math libraries, no torch, nothing added to PATH, and the system's
# Python under PEP 668. rocprofv3 is in its apt source, but not installed.
FROM lab/devel:12
COPY stand-in /usr/local/bin/
RUN stand-in rocm rocm-core/opt/rocm-7.2.4 7.2.4 && stand-in deb rocm-core \
    && stand-in profiler rocprofiler-sdk/opt/rocm-7.2.4 1.1.0 && stand-in deb rocprofiler-sdk \
    && dpkg --install /var/rocm-apt/rocm-core.deb && ln -s rocm-7.2.4 /opt/rocm
