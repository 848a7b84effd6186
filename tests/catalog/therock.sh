#!/usr/bin/env bash
# ROCm from TheRock's wheels, tarballs and source and from AMD's apt repositories, with PyTorch and JAX on top.
# shellcheck source=tests/catalog/common.sh
. "$(dirname "$0")/common.sh"

use_host mi300x
use_base devel
starter therock-wheels
build --tag lab/with-rocm:1
expect_installed rocm 10.1.0
expect_installed pytorch 2.14.0+rocm10.1.0
expect_in_image 'command -v python3; readlink /opt/rocm; pip freeze | grep -e device -e torchaudio' \
    '/opt/venv/bin/python3
/opt/venv/*/_rocm_sdk_devel
amd-torch-device-gfx942==2.14.0+rocm10.1.0
amd-torchvision-device-gfx942==0.29.0a0+rocm10.1.0
rocm-sdk-device-gfx942==10.1.0
torchaudio==2.11.0+rocm10.1.0'

echo 'pip: [lab-wants-old-torch]' >>recipe.yaml
build_fails 'torch==2.9.0'

base=lab/with-rocm:1
recipe torch-of-the-base <<<'components: {pytorch: }'
build
expect_installed pytorch 2.14.0+rocm10.1.0
recipe second-rocm <<<'rocm: {from: wheels, version: 7.14.0}'
build_fails 'ROCm of its own'

use_base therock
recipe nightly <<'YAML'
rocm: {from: wheels, options: {channel: nightly, profiler: true}}
components: {pytorch: }
YAML
build
expect_installed pytorch 2.14.0+rocm10.3.0a20261111
expect_in_image 'rockyard-tool version rocm-profiler' 10.3.0a20261111

recipe old-index <<'YAML'
rocm: {from: wheels, version: 7.14.0}
components: {pytorch: , jax: }
YAML
build
expect_installed pytorch 2.12.0+rocm7.14.0
expect_in_image 'rockyard-tool version jax-rocm7-plugin' 0.10.0+rocm7.14.0
echo 'targets: [gfx942, gfx950]' >>recipe.yaml
build_fails 'no wheels for gfx950'

recipe tarball <<<'rocm: {from: tarball}'
build
expect_installed rocm 10.1.0
expect_in_image 'ls /opt/rocm/.kpack' gfx94X-dcgpu
recipe old-tarball <<<'rocm: {from: tarball, version: 7.14.0}'
expect "the Dockerfile" "$(cli recipe render recipe.yaml --target gfx942)" '*/repo.amd.com/rocm/tarball-multi-arch/*'
recipe nightly-tarball <<'YAML'
rocm: {from: tarball, options: {channel: nightly}}
targets: [gfx942, gfx1100]
YAML
build
expect_installed rocm 10.3.0a20261111
expect_in_image 'ls /opt/rocm/.kpack' multiarch

recipe apt <<'YAML'
rocm: {from: apt, version: "10.1"}
components: {hip: }
targets: [gfx942, gfx1100]
YAML
build
expect_installed rocm 10.1.0
expect_in_image 'cat /opt/rocm/.info/version; dpkg-query -W "amdrocm-core*" | cut -f1' '10.1.0
amdrocm-core-sdk10.1-gfx1100
amdrocm-core-sdk10.1-gfx942'
recipe apt-patch-release <<<'rocm: {from: apt, version: 7.14.0}'
build
expect_installed rocm 7.14.0
recipe apt-of-one-release <<<'rocm: {from: apt, version: 7.2.0}'
build
expect_in_image 'dpkg-query -W | grep -e amdgpu-dkms -e rocminfo' 'rocminfo?1.0.0.70200'
recipe apt-missing-patch-release <<<'rocm: {from: apt, version: 10.1.7}'
build_fails 'no amdrocm-core-sdk10.1-gfx942 of ROCm 10.1.7'
recipe apt-wrong-key <<<'rocm: {from: apt, options: {key: "https://repo.radeon.com/rocm/rocm.gpg.key"}}'
build_fails 'is not signed'
on_host docker build --quiet --tag lab/unserved:1 - >/dev/null <<DOCKERFILE
FROM $base
RUN printf '%s\n' ID=debian VERSION_ID=11 'PRETTY_NAME="Debian 11"' >/etc/os-release
DOCKERFILE
base=lab/unserved:1 recipe apt-unserved <<<'rocm: {from: apt}'
build_fails 'no ROCm 10.1 for Debian 11'

starter therock-source 's/^  hip:/&\n  pytorch:\n  jax:/'
cat >>recipe.yaml <<'YAML'
  https://github.com/ccache/: http://127.0.0.1:22280/github.com/ccache/
targets: [gfx942, gfx1100]
YAML
build
expect_installed rocm 7.14.0
expect_installed pytorch 2.12.0+gitlab
expect_installed jax 0.10.2
expect_warning '200 GB'
expect_in_image 'head -n 1 /opt/rocm/built.txt
    grep -o -w -e PRIM -e ROCGDB /opt/rocm/built.txt
    python3 -c "import torch, jax_rocm7_plugin._solver as jax; print(*torch.cuda.get_arch_list(), jax.targets)"
    test ! -e /src && test ! -e /usr/local/bin/patchelf' 'gfx94X-dcgpu;gfx110X-all
PRIM
gfx942 gfx1100 gfx942,gfx1100'

sed -i '/^  \(pytorch\|jax\):/d; s/^    components: .*/    components: [HIP_RUNTIME]\n    families: false/' recipe.yaml
build
expect_in_image 'cat /opt/rocm/built.txt' 'gfx942;gfx1100
COMPILER;CORE_RUNTIME;HIP_RUNTIME;KPACK'
sed -i 's/gfx1100/gfx1250/' recipe.yaml
build_fails "doesn't know gfx1250"

recipe hidden-needs <<<'rocm: {from: therock, options: {components: [COMPOSABLE_KERNEL]}}'
expect "the Dockerfile" "$(cli recipe render recipe.yaml --target gfx1012 2>/dev/null)" \
    '*FAMILIES=gfx101X-dgpu*for switch in * RAND * ROCPROFV3;*'
recipe too-few-switches <<'YAML'
rocm: {from: therock, options: {components: [BLAS]}}
components: {pytorch: }
YAML
build_fails MIOpen
recipe no-libraries <<'YAML'
rocm: {from: wheels, version: 7.14.0, options: {libraries: false}}
components: {jax: }
YAML
build_fails MIOpen
recipe old-jax <<'YAML'
rocm: {from: wheels}
components: {jax: 0.11.0}
YAML
build_fails 0.11.1
recipe jax-without-its-compiler <<'YAML'
rocm: {from: tarball, version: 7.14.0}
components: {jax: 0.10.0}
YAML
build_fails 0.10.2
recipe jax-on-old-python <<'YAML'
rocm: {from: wheels}
components: {jax: }
YAML
build_fails 'Python 3.12'
