# shellcheck shell=bash
# Spack's packages, a line each: the name, 1 if it takes amdgpu_target, and what it needs at run time.
start_repository
cat >packages <<'TABLE'
amdsmi 0 rocm-core
cmake 0
hip 0 hipcc hsa-rocr-dev llvm-amdgpu rocm-core rocminfo
hipblas 1 rocblas
hipcc 0
hsa-rocr-dev 0
llvm-amdgpu 0
py-pip 0 python
py-torch 1 hipblas python
python 0
rocblas 1 hip
rocm-cmake 0
rocm-core 0
rocm-gdb 0 rocm-core
rocm-smi-lib 0 rocm-core
rocminfo 0
rocprofiler-sdk 1 hip
TABLE
commit_all "Add ROCm 7.2.3"
lab_git tag v2026.06.0
publish github.com/spack/spack-packages

start_repository
mkdir bin
cat >bin/spack <<'PYTHON'
#!/usr/bin/python3
import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import yaml

HIPCC = """#!/bin/sh
test -x "$HIP_CLANG_PATH/clang" && test -d "$HIP_DEVICE_LIB_PATH" || { echo 'cannot find ROCm device library' >&2; exit 1; }
exec c++ -I"$ROCM_PATH/include" -x c++ $(echo "$@" | sed 's/--offload-arch=gfx[0-9a]*//g')
"""
SITE = "lib/python%d.%d/site-packages" % sys.version_info[:2]
FILES = {
    "amdsmi": {"bin/amd-smi": "#!/bin/sh"},
    "hip": {"include/hip/hip_runtime.h": "#define __global__\nstatic struct { unsigned x; } threadIdx;\n"},
    "hipcc": {"bin/hipcc": HIPCC},
    "llvm-amdgpu": {"bin/clang": "#!/bin/sh", "amdgcn/bitcode/ocml.bc": ""},
    "py-torch": {
        f"{SITE}/torch.py": "class version: hip = '7.2'\nclass cuda: is_available = lambda: open('/dev/kfd')",
        f"{SITE}/torch-2.11.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: torch\nVersion: 2.11.0\n",
    },
    "python": {"bin/python3": '#!/bin/bash\nexec -a "$0" /usr/bin/python3 "$@"', "pyvenv.cfg": "home = /usr/bin\n"},
    "rocm-core": {".info/version": "7.2.3\n"},
    "rocm-gdb": {"bin/rocgdb": "#!/bin/sh"},
    "rocprofiler-sdk": {"bin/rocprofv3": "#!/bin/sh"},
}


def need(condition, message):
    if not condition:
        sys.exit(f"==> Error: {message}")


def concretize():
    repo, clone = env["repos"]["builtin"], tempfile.mkdtemp()
    subprocess.run(["git", "-c", "advice.detachedHead=false", "clone", "-q", "-b", repo["tag"], repo["git"], clone], check=True)
    table = {name: rest for name, *rest in map(str.split, open(clone + "/packages"))}
    need(env["concretizer"]["unify"] is True, "several versions of hip project to the same files in the view")
    target = " ".join(env["packages"]["all"]["prefer"])
    nodes = {"cmake": ""}

    def visit(spec, depth):
        name, version = re.match(r"([\w-]+)(?:@([\d.]+))?", spec).groups()
        need(name in table, f"Package '{name}' not found.")
        need(version in (None, "7.2.3"), f"No version exists that satisfies these input specs: {spec}")
        need(name != "py-torch" or "+rocm" in spec and "~cuda" in spec, "Must specify CUDA compute capabilities")
        nodes[name] = target if table[name][0] == "1" else ""
        need(re.fullmatch(r"(amdgpu_target=gfx\w+(,gfx\w+)*)?", nodes[name]), f"invalid values for variant: {target}")
        print(" -  " + "    " * depth + "^" * bool(depth) + name + "@7.2.3", nodes[name])
        for dependency in table[name][1:]:
            visit(dependency, depth + 1)

    for spec in env["specs"]:
        visit(spec, 0)
    lock.write_text(json.dumps(nodes))


def install():
    need(re.search(r"-j \d+", command), "the number of jobs is not limited")
    need(not env.get("mirrors") or trusted.exists(), "the build cache's signature can't be verified")
    view = Path(env["view"])
    hidden = view.with_name("._" + view.name) / "hash"
    for name, target in json.loads(lock.read_text()).items():
        prefix = store / f"{name}-7.2.3-hash"
        for path, text in {**FILES.get(name, {}), f"share/{name}": target}.items():
            (prefix / path).parent.mkdir(parents=True, exist_ok=True)
            (prefix / path).write_text(text)
            (prefix / path).chmod(0o755)
        if name.endswith("blas"):
            (prefix / "lib").mkdir()
            subprocess.run(["cc", "-g", "-shared", "-xc", "-", "-o", prefix / f"lib/lib{name}.so"], input=b"int gemm;", check=True)
        for file in filter(Path.is_file, prefix.rglob("*") if name != "cmake" else []):
            (hidden / file.relative_to(prefix)).parent.mkdir(parents=True, exist_ok=True)
            (hidden / file.relative_to(prefix)).symlink_to(file)
    view.symlink_to(hidden)


for tool in "bzip2 file g++ gfortran git gpg make patch unzip xz".split():
    need(shutil.which(tool), f"Spack requires '{tool}'. Make sure it is in your path.")
if sys.argv[1:] in (["bootstrap", "now"], ["compiler", "find"]):
    sys.exit()
need(sys.argv[1] == "-e", "this command requires an environment")
folder, command = Path(sys.argv[2]), " ".join(sys.argv[3:])
env = yaml.safe_load((folder / "spack.yaml").read_text())["spack"]
need(isinstance(env["config"]["install_tree"], dict), "install_tree is not of type 'object'")
store, lock, trusted = Path(env["config"]["install_tree"]["root"], "linux-x86_64"), folder / "spack.lock", Path("/tmp/keys")
if command.startswith("concretize"):
    concretize()
elif command.startswith("install"):
    install()
elif command in ("gc -y", "gc --yes-to-all"):
    shutil.rmtree(store / "cmake-7.2.3-hash")
else:
    need(command == "buildcache keys --install --trust" and env.get("mirrors"), f"can't run '{command}'")
    trusted.touch()
PYTHON
chmod +x bin/spack
commit_all "Add Spack"
lab_git tag v1.2.2
publish github.com/spack/spack
