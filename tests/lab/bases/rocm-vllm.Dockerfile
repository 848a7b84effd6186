# As vllm/vllm-openai-rocm: ROCm's wheels in the system's Python, and an ENTRYPOINT that swallows commands. The hard links
# of rocm-sdk init have become copies, as they can between layers. Its aiter is old enough to have the first distribution name.
FROM lab/devel:12
COPY stand-in /usr/local/bin/
RUN pip install --break-system-packages --no-cache-dir \
        --index-url http://127.0.0.1:22280/stable.repo.amd.com/rocm/whl-next/ 'torch==2.14.0+rocm10.1.0' 'rocm[devel]' \
    && lib=$(rocm-sdk path --root)/lib && cp "$lib/libamd_comgr.so.3" copy && mv copy "$lib/libamd_comgr.so.3" \
    && stand-in old_aiter python3 aiter
ENTRYPOINT ["sh", "-c", "echo 'vllm serve: error: unrecognized arguments' >&2; exit 2"]
