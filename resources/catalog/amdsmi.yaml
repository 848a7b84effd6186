format: 1
name: amdsmi
group: ROCm
description: The Python module amdsmi of the image's own ROCm, with which vLLM and SGLang find their GPUs.
docs: https://rocm.docs.amd.com/projects/amdsmi/en/latest/install/install.html
verified: stand-in
verifiedNote: Its steps have also run with Debian's real AMD SMI 27.1, without a GPU. The module is linked, so pip does not list it.
readAgainst:
  - repository: https://github.com/vllm-project/vllm
    commit: 2824704e8b9a1988153ead01370a0ab2954fd848
    files: [tools/vllm-rocm/therock_wheels.py]
  - repository: https://github.com/ROCm/rocm-systems
    commit: 0546563a864b0017a4d7b33c59a707799d3e84a3
    files: [projects/amdsmi/py-interface/CMakeLists.txt]

needs:
  hip: it is a part of ROCm
packages:
  - {unless: command -v python3, install: [python3]}
install:
  - rocm=$(rockyard-tool rocm-path)
  # It imports also without its library.
  - works() { python3 -c 'import amdsmi; amdsmi.amdsmi_get_lib_version()'; }
  # The module looks for the library from its own place, so a copy made by pip can miss it. PyPI's is of another ROCm.
  - site=$(python3 -c 'import sysconfig; print(sysconfig.get_path("purelib"))')
  - |-
    for folder in "$rocm/../_rocm_sdk_core/share/amd_smi" "$rocm/share/amd_smi" /usr/lib/python3/dist-packages; do
      ! works 2>/dev/null || break
      [ ! -d "$folder/amdsmi" ] || { mkdir -p "$site" && rm -rf "$site/amdsmi" && ln -s "$(readlink -f "$folder/amdsmi")" "$site/"; }
    done
  - >-
    works ||
    { echo "ERROR: This ROCm has no AMD SMI that works. Choose a base that has it, or ROCm's wheels." >&2; false; }

check:
  - name: amdsmi loads its library
    run: python3 -c 'import amdsmi; print(amdsmi.amdsmi_get_lib_version())'
  - name: amdsmi finds a GPU
    run: python3 -c 'import amdsmi; amdsmi.amdsmi_init(); assert amdsmi.amdsmi_get_processor_handles()'
    gpu: true
versionCommand: python3 -c 'import amdsmi; print(amdsmi.__version__)'
