# shellcheck shell=bash
# Spack's packages, a line each: the name, 1 if it takes amdgpu_target, and what it needs at run time.
start_repository
cat >packages <<'TABLE'
cmake 0
hip 0 hipcc llvm-amdgpu rocm-core
hipblas 1 rocblas
hipcc 0
llvm 0
llvm-amdgpu 0
py-pip 0 python
python 0
rocblas 1 hip
rocm-core 0
TABLE
commit_all "Add ROCm 7.2.3"
lab_git tag v2026.06.0
lab_git branch releases/v2026.06
echo 'py-torch 1 llvm hipblas python' >>packages
commit_all "Add PyTorch for ROCm 7"
lab_git tag v2026.10.0
publish github.com/spack/spack-packages

start_repository
mkdir bin
sh "${BASH_SOURCE[0]%/*}/../bases/stand-in" tensor_code >tensors.py
cat >bin/spack <<'PYTHON'
#!/usr/bin/python3
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import yaml

ROOT = Path(__file__).resolve().parents[1]
HIPCC = """#!/bin/sh
"$HIP_CLANG_PATH/clang" | grep -q AMD && test -d "$HIP_DEVICE_LIB_PATH" || { echo 'cannot find ROCm device library' >&2; exit 1; }
exec c++ -I"$ROCM_PATH/include" -x c++ $(echo "$@" | sed 's/--offload-arch=gfx[0-9a]*//g')
"""
SITE = "lib/python%d.%d/site-packages" % sys.version_info[:2]
FILES = {
    "hip": {"include/hip/hip_runtime.h": "#define __global__\nstatic struct { unsigned x; } threadIdx;\n"},
    "hipcc": {"bin/hipcc": HIPCC},
    "llvm": {"bin/clang": "#!/bin/sh\necho clang"},
    "llvm-amdgpu": {"bin/clang": "#!/bin/sh\necho AMD clang", "bin/amdclang": "", "lib/clang/22/lib/amdgcn/bitcode/ocml.bc": ""},
    "py-torch": {
        f"{SITE}/torch.py": (ROOT / "tensors.py").read_text() + "class version: hip = '7.2'",
        f"{SITE}/torch-2.11.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: torch\nVersion: 2.11.0\n",
    },
    "python": {"bin/python3": '#!/bin/bash\nexec -a "$0" /usr/bin/python3 "$@"', "pyvenv.cfg": "home = /usr/bin\n"},
    "rocm-core": {".info/version": "7.2.3\n"},
}


def need(condition, message):
    if not condition:
        sys.exit(f"==> Error: {message}")


# The first command's release of the packages stays until they are updated.
def clone_packages():
    repo = env.get("repos", {}).get("builtin", {"git": "https://github.com/spack/spack-packages.git"})
    if command == "repo update":
        shutil.rmtree(clone, ignore_errors=True)
    if not clone.exists():
        release = repo.get("tag", "releases/v2026.06")
        subprocess.run(["git", "-c", "advice.detachedHead=false", "clone", "-q", "-b", release, repo["git"], clone], check=True)


def trust_keys():
    asks = (ROOT / "version").read_text() >= "1.2"
    if "--help" in command:
        return print("usage: spack buildcache keys [-hitf]\n" + "  -y, --yes-to-all  assume yes" * asks)
    need(asks or "--yes-to-all" not in command, "unrecognized arguments: --yes-to-all")
    if asks and "--yes-to-all" not in command:
        input("Trust this key? [y/N]")
    trusted.touch()


def concretize():
    table = {name: rest for name, *rest in map(str.split, open(clone / "packages"))}
    target = " ".join(env["packages"]["all"]["prefer"])
    nodes = {"cmake": ""}

    def visit(spec, depth):
        name = re.match(r"[\w-]+", spec)[0]
        need(name in table, f"Package '{name}' not found.")
        nodes[name] = target if table[name][0] == "1" else ""
        print(" -  " + "    " * depth + "^" * bool(depth) + name + "@7.2.3", nodes[name])
        for dependency in table[name][1:]:
            visit(dependency, depth + 1)

    for spec in env["specs"]:
        visit(spec, 0)
    lock.write_text(json.dumps(nodes))


def install():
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
            link = hidden / file.relative_to(prefix)
            link.parent.mkdir(parents=True, exist_ok=True)
            # Where two packages have the same file, the view gets the first.
            if not link.exists():
                link.symlink_to(file)
    view.symlink_to(hidden)


words, env = sys.argv[1:], {}
if words[0] == "-e":
    folder, words = Path(words[1]), words[2:]
    env = yaml.safe_load((folder / "spack.yaml").read_text())["spack"]
    store, lock = Path(env["config"]["install_tree"]["root"], "linux-x86_64"), folder / "spack.lock"
command, clone, trusted = " ".join(words), ROOT / "packages", ROOT / "keys"
clone_packages()
if words[0] == "buildcache":
    trust_keys()
elif words[0] == "concretize":
    concretize()
elif words[0] == "install":
    install()
elif words[0] == "gc":
    shutil.rmtree(store / "cmake-7.2.3-hash")
PYTHON
chmod +x bin/spack
for version in 1.1.1 1.2.2; do
    echo $version >version
    commit_all "Release $version"
    lab_git tag v$version
done
publish github.com/spack/spack
