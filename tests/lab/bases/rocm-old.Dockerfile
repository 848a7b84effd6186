# A ROCm for which no trace decoder is known, and whose apt source has no rocprofv3.
FROM lab/devel:12
COPY stand-in /usr/local/bin/
RUN stand-in rocm /opt/rocm 6.1.2-119
