# shellcheck shell=sh
# For each Python distribution: its name, its version, pip or wheel (from a file), and a checksum of its files.
distributions() {
    ! command -v python3 >/dev/null || python3 -I -c 'if 1:
        import importlib.metadata as m, re, zlib
        found = {re.sub(r"[-_.]+", "-", d.metadata["Name"] or "").lower(): d for d in list(m.distributions())[::-1]}
        for name, d in sorted(found.items()):
            files = zlib.crc32("".join(re.findall("sha256=[^,]*", d.read_text("RECORD") or "")).encode())
            if name: print(name, d.version, "wheel" if d.read_text("direct_url.json") else "pip", files)'
}

guarded() {
    distributions | grep -E '^(torch|torchvision|torchaudio|([a-z-]*-)?triton(-rocm)?|rocm|rocm-sdk-[^ ]*|jax|jaxlib|jax-rocm[^ ]*) '
}
