# As rocm/pytorch with PyTorch 2.14, and an aiter that belongs to root. Its amdsmi works only from its place in ROCm.
FROM lab/rocm-slim:12
ENV PATH=/opt/venv/bin:/opt/rocm/bin:$PATH
RUN touch /opt/rocm/lib/librocblas.so && stand-in venv /opt/venv && stand-in torch python3 2.14.0+rocm7.2.4 \
    && stand-in module python3 torchvision 0.29.0+rocm7.2.4 && stand-in old_aiter python3 amd_aiter \
    && stand-in module python3 cmake 3.31.6 && stand-in module python3 ninja 1.13.0 \
    && mkdir -p /opt/rocm/share/amd_smi/amdsmi /usr/include/libdrm && touch /usr/include/libdrm/drm.h /usr/include/numa.h \
    && printf '%s\n' 'import pathlib' '__version__ = (pathlib.Path(__file__).resolve().parents[3] / ".info/version").read_text()' \
        'amdsmi_init = amdsmi_get_lib_version = amdsmi_get_processor_handles = lambda: [0]' \
        >/opt/rocm/share/amd_smi/amdsmi/__init__.py
