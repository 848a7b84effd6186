# As rocm/pytorch for ROCm 7.14: ROCm's wheels without rocm[devel] in a venv, and a PyTorch with empty packs for gfx90a.
FROM lab/devel:12
COPY stand-in /usr/local/bin/
ENV PATH=/opt/venv/bin:$PATH
RUN stand-in venv /opt/venv && pip install --no-cache-dir \
    --index-url http://127.0.0.1:22280/repo.amd.com/rocm/whl-multi-arch/ 'torch[device-gfx90a]==2.12.0+rocm7.14.0'
