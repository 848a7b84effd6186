# shellcheck shell=bash
# AMD's pip indexes and tarballs, and what PyPI has under the same names.

stand_in=${BASH_SOURCE[0]%/*}/../bases/stand-in

# The compiled parts are the same in every release. In wheels, ld.lld is a stub that needs a path in its own name.
start_folder
compiled=$PWD
sh "$stand_in" decoder . bundled
echo 'int hipFree(void *p) { return 0; }' | cc -shared -x c - -Wl,-soname,libamdhip64.so -o libamdhip64.so
cc -x c - -o ld.lld <<'C'
#include <stdio.h>
#include <string.h>
int main(int count, char **words) { return !strchr(*words, '/') && puts("could not find path component of main program"); }
C

# rocm_tree VERSION: what /opt/rocm holds, in the current folder. Its hipcc compiles kernels as host code, and does not
# tell a program where the runtime is.
rocm_tree() {
    mkdir -p .info bin include/hip lib/{cmake,llvm/bin,llvm/amdgcn/bitcode,rocm_sysdeps}
    ln -s lib/llvm llvm
    echo "$1" >.info/version
    printf '%s\n' '#pragma once' '#define __global__' 'static struct { unsigned x; } threadIdx;' >include/hip/hip_runtime.h
    touch lib/{libamd_comgr.so.3,rocm_sysdeps/README,llvm/amdgcn/bitcode/ocml.bc}
    cp "$compiled"/*.so lib
    cp /bin/true lib/llvm/bin/lld
    ln -s lld lib/llvm/bin/ld.lld
    cat >bin/hipcc <<'SH'
#!/bin/sh
for word; do
    shift
    case $word in
    --version) exec echo 'HIP version: 7.16.26385-0000000' ;;
    --offload-arch=gfx9[0-5][028a] | --offload-arch=gfx1[0-2][035][0-6]) ;;
    --offload-arch=*) echo "clang: error: invalid target ID '${word#*=}'" >&2 && exit 1 ;;
    *.hip | *.cu) set -- "$@" -x c++ "$word" -x none ;;
    *) set -- "$@" "$word" ;;
    esac
done
root=$(dirname "$(readlink -f "$0")")/..
exec c++ -I"$root/include" "$@" -L"$root/lib" -Wl,--no-as-needed -lamdhip64
SH
    cat >bin/hipconfig <<'SH'
#!/bin/sh
case $1 in
--version) echo 7.16.26385-0000000 ;;
*) dirname "$(dirname "$(readlink -f "$0")")" ;;
esac
SH
    printf '%s\n' '#!/bin/sh' 'true </dev/kfd && echo "ROCk module is loaded"' >bin/rocminfo
    sh "$stand_in" profiler . 1.3.0
    chmod +x bin/*
}

# commands DISTRIBUTION VERSION LINE...
commands() {
    mkdir "$1-$2.dist-info"
    printf '%s\n' '[console_scripts]' "${@:3}" >"$1-$2.dist-info/entry_points.txt"
}

# device_extras PACKAGE VERSION: sets `extras` to the metadata of a device-gfx* extra for each of `gpus`.
device_extras() {
    extras=()
    for gpu in "${gpus[@]}"; do
        extras+=("Provides-Extra: device-$gpu" "Requires-Dist: $1-device-$gpu==$2; extra == 'device-$gpu'")
    done
}

# publish_rocm INDEX VERSION
publish_rocm() {
    start_folder
    mkdir _rocm_sdk_core
    (cd _rocm_sdk_core && rocm_tree "$2" && rm llvm && cp --remove-destination "$compiled/ld.lld" lib/llvm/bin)
    # The devel tree has the headers, and links to all else.
    mkdir _rocm_sdk_devel
    mv _rocm_sdk_core/include _rocm_sdk_devel
    cp -a -s "$PWD/_rocm_sdk_core/." _rocm_sdk_devel
    tar -cf ../devel.tar --transform "flags=s;s|^$PWD/||" _rocm_sdk_devel
    rm -r _rocm_sdk_devel
    cat >rocm_sdk_core.py <<'PYTHON'
import os
import sys


def run():
    site = os.path.dirname(__file__)
    tree = "devel" if os.path.exists(site + "/_rocm_sdk_devel") else "core"
    tool = f"{site}/_rocm_sdk_{tree}/bin/{os.path.basename(sys.argv[0])}"
    os.execv(tool, [tool, *sys.argv[1:]])
PYTHON
    commands rocm_sdk_core "$2" {hipcc,hipconfig,rocminfo,rocprofv3}' = rocm_sdk_core:run'
    publish_wheel "$1" rocm-sdk-core "$2"

    start_folder
    mkdir rocm_sdk_devel
    mv ../devel.tar rocm_sdk_devel/_devel.tar
    publish_wheel "$1" rocm-sdk-devel "$2"

    start_folder
    cat >rocm_sdk.py <<'PYTHON'
import sys
import tarfile
from importlib.metadata import version
from pathlib import Path

site = Path(__file__).parent
root = site / "_rocm_sdk_devel"


def main():
    if sys.argv[1] == "version":
        return print(version("rocm"))
    if not (site / "rocm_sdk_devel").exists():
        sys.exit("ERROR: Could not load the `rocm[devel]` package")
    if not root.exists():
        archive = tarfile.open(site / "rocm_sdk_devel/_devel.tar")
        for member in archive:
            if member.issym():
                (site / member.name).hardlink_to(site / member.linkname)
            else:
                archive.extract(member, site)
        if (site / "rocm_sdk_libraries.py").exists():
            (root / "lib/librocblas.so").touch()
    # Every call links a GPU's files anew, unless they are there as anything but symbolic links.
    for file in site.glob("_rocm_sdk_libraries/.kpack/*"):
        link = root / ".kpack" / file.name
        if link.is_symlink() or not link.exists() or not link.samefile(file):
            link.parent.mkdir(exist_ok=True)
            link.unlink(missing_ok=True)
            link.hardlink_to(file)
    print({"init": f"Devel contents expanded to '{root}'", "path --root": root, "path --bin": root / "bin",
           "path --cmake": root / "lib/cmake"}[" ".join(sys.argv[1:])])


if __name__ == "__main__":
    main()
PYTHON
    commands rocm "$2" 'rocm-sdk = rocm_sdk:main'
    device_extras rocm-sdk "$2"
    for package in rocm-sdk-libraries rocm-sdk-devel rocm-profiler; do
        extras+=("Provides-Extra: ${package##*-}" "Requires-Dist: $package==$2; extra == '${package##*-}'")
    done
    publish_wheel "$1" rocm "$2" "Requires-Dist: rocm-sdk-core==$2" "${extras[@]}"
    for package in rocm-sdk-libraries rocm-profiler; do
        publish_module "$1" "$package" "$2"
    done
    for gpu in "${gpus[@]}"; do
        start_folder
        mkdir -p _rocm_sdk_libraries/.kpack
        touch "_rocm_sdk_libraries/.kpack/blas_$gpu.kpack"
        publish_wheel "$1" "rocm-sdk-device-$gpu" "$2"
    done
}

# torch_module VERSION HIP: like the real one, it imports without a GPU. Two copies of comgr abort it.
torch_module() {
    mkdir torch
    printf '%s\n' "__version__ = '$1'" "hip = $2" >torch/version.py
    printf '%s\n' 'import os' 'def is_available(): return os.access("/dev/kfd", os.R_OK | os.W_OK)' >torch/cuda.py
    sh "$stand_in" tensor_code >torch/__init__.py
    cat >>torch/__init__.py <<'PYTHON'


from . import cuda, version
from .version import __version__

loaded = os.path.dirname(__file__) + "/../_rocm_sdk_core/lib", os.environ.get("LAB_PRELOADED", "/opt/rocm/lib")
if len({os.stat(path).st_ino for folder in loaded for path in glob.glob(folder + "/libamd_comgr.so.3")}) > 1:
    print("CommandLine Error: Option 'spirv-expand-step' registered more than once!", file=__import__("sys").stderr)
    raise SystemExit(134)
PYTHON
}

# publish_torch INDEX ROCM TORCH TORCHVISION TRITON
publish_torch() {
    local torch=$3+rocm$2 vision=$4+rocm$2 triton=$5+git669b31ac.rocm$2
    start_folder
    torch_module "$torch" "'7.16.26385'"
    device_extras amd-torch "$torch"
    publish_wheel "$1" torch "$torch" "Requires-Dist: rocm[libraries]==$2" "Requires-Dist: triton==$triton" "${extras[@]}"
    device_extras amd-torchvision "$vision"
    publish_module "$1" torchvision "$vision" "Requires-Dist: torch" "${extras[@]}"
    publish_module "$1" torchaudio "2.11.0+rocm$2"
    start_folder
    { sh "$stand_in" triton_code && echo "__version__ = '$5'"; } >triton.py
    publish_wheel "$1" triton "$triton"
    for gpu in "${gpus[@]}"; do
        start_folder
        mkdir -p torch/.kpack
        seq 100 >"torch/.kpack/torch_$gpu.kpack"
        [ "$gpu $torch" != 'gfx90a 2.12.0+rocm7.14.0' ] || echo 1 | tee torch/.kpack/torch_gfx90a:xnack{+,-}.kpack >/dev/null
        publish_wheel "$1" "amd-torch-device-$gpu" "$torch" "Requires-Dist: rocm-sdk-device-$gpu==$2"
        publish_module "$1" "amd-torchvision-device-$gpu" "$vision"
    done
}

# publish_tarball FOLDER FAMILY VERSION
publish_tarball() {
    start_folder
    rocm_tree "$3"
    mkdir -p .kpack "$WEB_ROOT/$1"
    touch lib/librocblas.so ".kpack/$2"
    tar -czf "$WEB_ROOT/$1/therock-dist-linux-$2-$3.tar.gz" .
    (cd "$WEB_ROOT/$1" && printf '%s\n' *.tar.gz >index.html)
}

index=stable.repo.amd.com/rocm/whl-next gpus=(gfx90a gfx942 gfx950 gfx1100)
publish_rocm $index 10.1.0
publish_torch $index 10.1.0 2.14.0 0.29.0a0 3.8.0
publish_tarball stable.repo.amd.com/rocm/core/tarball gfx94X-dcgpu 10.1.0
publish_tarball stable.repo.amd.com/rocm/core/tarball multiarch 10.1.0
# pip prefers these builds for another ROCm, unless it is given the whole version.
gpus=()
publish_module $index rocm 10.2.0
publish_torch $index 10.2.0 2.14.0 0.29.0 3.8.0

index=repo.amd.com/rocm/whl-multi-arch gpus=(gfx90a gfx942)
publish_rocm $index 7.14.0
publish_torch $index 7.14.0 2.12.0 0.27.0 3.7.1
publish_tarball repo.amd.com/rocm/tarball-multi-arch gfx94X-dcgpu 7.14.0

index=nightly.repo.amd.com/rocm/whl-next
publish_rocm $index 10.3.0a20261111
publish_torch $index 10.3.0a20261111 2.14.0 0.29.0 3.8.0
for family in gfx94X-dcgpu multiarch; do
    publish_tarball nightly.repo.amd.com/rocm/core/tarball $family 10.3.0a20261111
done
# The nightly of the 9th was not built for the family.
publish_tarball nightly.repo.amd.com/rocm/core/tarball multiarch 10.3.0a20261109
for day in 08 10; do
    publish_tarball nightly.repo.amd.com/rocm/core/tarball gfx94X-dcgpu 10.3.0a202611$day
    publish_tarball nightly.repo.amd.com/rocm/core/tarball multiarch 10.3.0a202611$day
done

# PyPI's torch is for CUDA.
start_folder
torch_module 2.9.0 None
publish_wheel pypi.org/simple torch 2.9.0
publish_module pypi.org/simple lab-wants-old-torch 1.0 'Requires-Dist: torch==2.9.0'
