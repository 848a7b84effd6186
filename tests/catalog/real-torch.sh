#!/usr/bin/env bash
# The kind python-git against Debian's PyTorch: torch-scatter from its real source, and an extension with a HIP kernel.
# shellcheck source=tests/catalog/real-base.sh
. "$(dirname "$0")/real-base.sh"

# Debugging information and inlining would only add minutes.
recipe real-torch <<YAML
targets: [gfx942]
apt: [pybind11-dev]
components:
  hip:
  twice: {kind: python-git, source: "https://github.com/lab/twice.git", version: main}
  torch-scatter: {kind: python-git, source: "$server/pytorch-scatter.tar.gz", env: {CXXFLAGS: -g0 -fno-inline}}
YAML
build
expect_installed twice 1.0
expect_installed torch-scatter '2.*'
expect_code_objects '/usr/local/lib/python3*/dist-packages/twice.*.so' gfx942
expect_in_image 'python3 -c "if 1:
    import torch, torch_scatter, twice
    numbers = torch.tensor([1.0, 5.0, 3.0, 2.0])
    print(torch.ops.lab.twice(numbers))
    print(*torch_scatter.scatter_max(numbers, torch.tensor([0, 0, 1, 1])))"' \
    '*tensor(\[ 2., 10.,  6.,  4.\])?tensor(\[5., 3.\]) tensor(\[1, 2\])'
