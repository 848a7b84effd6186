# shellcheck shell=bash
# A PyTorch extension with a HIP kernel. Debian's PyTorch knows no GPU, so setup.py calls hipcc itself.
start_repository
cat >setup.py <<'PY'
import os
import subprocess

from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CppExtension

targets = ["--offload-arch=" + target for target in os.environ["PYTORCH_ROCM_ARCH"].split(";")]
subprocess.check_call(["hipcc", *targets, "-fPIC", "-c", "kernel.hip", "-o", "kernel.o"])
setup(
    name="twice",
    version="1.0",
    ext_modules=[CppExtension("twice", ["op.cpp"], extra_objects=["kernel.o"], libraries=["amdhip64"])],
    cmdclass={"build_ext": BuildExtension},
)
PY
cat >kernel.hip <<'HIP'
#include <hip/hip_runtime.h>

__host__ __device__ float twice(float number) { return 2 * number; }
__global__ void kernel(float* numbers) { numbers[blockIdx.x] = twice(numbers[blockIdx.x]); }

void twiceInPlace(float* numbers, long count, bool onGpu)
{
    if (onGpu) {
        kernel<<<count, 1>>>(numbers);
        return;
    }
    for (long index = 0; index < count; ++index) {
        numbers[index] = twice(numbers[index]);
    }
}
HIP
cat >op.cpp <<'CPP'
#include <ATen/core/Tensor.h>
#include <Python.h>
#include <torch/library.h>

void twiceInPlace(float* numbers, long count, bool onGpu);

TORCH_LIBRARY(lab, library)
{
    library.def("twice", [](const at::Tensor& input) {
        at::Tensor output = input.contiguous().clone();
        twiceInPlace(output.data_ptr<float>(), output.numel(), output.is_cuda());
        return output;
    });
}

PyMODINIT_FUNC PyInit_twice()
{
    static PyModuleDef module = {PyModuleDef_HEAD_INIT, "twice"};
    return PyModule_Create(&module);
}
CPP
commit_all "Double a tensor"
publish github.com/lab/twice
