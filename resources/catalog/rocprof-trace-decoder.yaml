format: 1
name: rocprof-trace-decoder
group: Profiling
description: Decodes rocprofv3's thread traces. Installs the release for the image's ROCm, unless that already includes it.
docs: https://github.com/ROCm/rocprof-trace-decoder
verified: stand-in
verifiedNote: AMD publishes no table of versions. 0.1.6 for ROCm 7.1, 7.2 and 7.12 is inferred. No trace was decoded.
readAgainst:
  - repository: https://github.com/ROCm/rocprof-trace-decoder
    commit: 0af1dbcd285946a84df0df7d3118934becc76441
    files: [README.md, include/rocprof_trace_decoder.h]
  - repository: https://github.com/ROCm/rocm-systems
    commit: 000b9c026bc9ea979b8275c578750335066e3c4a
    files: [projects/rocprofiler-sdk/source/bin/rocprofv3.py]

source: https://github.com/ROCm/rocprof-trace-decoder.git
versions: ["", 0.1.6, 0.1.5, 0.1.4]
needs:
  hip: it goes into ROCm's library folder

# For the check. rocprofv3 is a Python program too.
packages:
  - unless: command -v python3
    install: [python3]
# The base may not be on the host yet when the recipe is planned, so the build chooses the release.
fetch: false
compilerCache: false
buildPackages:
  - unless: >-
      command -v git || rockyard-tool rocm-version | grep -E "^(7\.(1[3-9]|[2-9][0-9])|[89]\.|[1-9][0-9])"
    install: [git, ca-certificates]
build:
  - version={{version}} rocm=$(rockyard-tool rocm-version || echo unknown) out=/out/opt/rocprof-trace-decoder
  - |-
    [ -n "$version" ] || case $rocm. in
      7.0.*|7.9.*) version=0.1.4;;
      7.10.*|7.11.*) version=0.1.5;;
      7.1.*|7.2.*|7.12.*) version=0.1.6;;
      7.[1-9][0-9].*|[89].*|[1-9][0-9].*) version=bundled;;
      *) echo "ERROR: No trace decoder is known for this ROCm ($rocm). Give the component a version from" \
        "github.com/ROCm/rocprof-trace-decoder/tags, as in 'rocprof-trace-decoder: 0.1.6'." >&2; exit 1;;
    esac
  - mkdir -p "$out"
  - echo "$version" >"$out/version"
  - |-
    if [ "$version" != bundled ]; then
      { [ -d releases ] || { git init --quiet &&
        git fetch --quiet --depth 1 -- {{source}} "refs/tags/$version" &&
        git checkout --quiet FETCH_HEAD; }; } &&
      cp releases/linux_glibc_2_28_x86_64/librocprof-trace-decoder.so "$out" &&
      find . -maxdepth 1 -name 'LICENSE*' -exec cp {} "$out" \;
    fi
# rocprofv3 looks in the lib beside its own bin. With wheels that is the core package's.
install:
  - decoder=/opt/rocprof-trace-decoder/librocprof-trace-decoder.so rocm=$(rockyard-tool rocm-path)
  - |-
    for lib in "$rocm/lib" "$rocm/../_rocm_sdk_core/lib"; do
      [ ! -e "$decoder" ] || [ ! -d "$lib" ] || ln -sf "$decoder" "$lib/"
    done

check:
  # A ROCm that was built without its own decoder gets the warning below.
  - name: The trace decoder loads from where rocprofv3 looks
    run: |
      set -- "$(rockyard-tool rocm-path)"/lib/librocprof-trace-decoder.so*
      if [ -e "$1" ] || ! grep -x bundled /opt/rocprof-trace-decoder/version; then
        python3 -c 'import ctypes, sys; ctypes.CDLL(sys.argv[1]).rocprof_trace_decoder_get_status_string(0)' "$1"
      fi
versionCommand: cat /opt/rocprof-trace-decoder/version
warningCommand: |
  rocm=$(rockyard-tool rocm-path)
  find "$rocm/" "$rocm/../_rocm_sdk_core" -name 'librocprof-trace-decoder.so*' 2>/dev/null | grep -q . ||
    echo "This release of ROCm comes with the trace decoder, but the image lacks that part. Add ROCm's profiler, or give rocprof-trace-decoder a version."

variants:
  - when: {version: .+}
    fetch: true
  # With Spack, rocm.version is Spack's own.
  - when: {version: "", rocm.version: '[0-6]\..*|7\.[3-8](\..*)?'}
    unless: {rocm.from: spack}
    refuse:
      problem: No trace decoder is known for ROCm {{rocm.version}}.
      advice: >-
        Give the component a version from github.com/ROCm/rocprof-trace-decoder/tags, as in
        'rocprof-trace-decoder: 0.1.6', or choose a base with ROCm 7.0 or later.
