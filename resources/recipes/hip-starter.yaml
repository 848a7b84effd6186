format: 1
name: hip-starter
description: Debian with its HIP compiler, and an example to compile and run. Needs no GPU to build.
base: debian:forky-slim
apt: [less, nano]
components:
  hip:
run:
  - |
    mkdir -p /opt/examples && cat >/opt/examples/hello.hip <<'END'
    // Squares some numbers on the GPU, one thread for each.
    #include <hip/hip_runtime.h>

    #include <cstdio>
    #include <cstdlib>

    __global__ void square(int* numbers)
    {
        numbers[threadIdx.x] *= numbers[threadIdx.x];
    }

    void check(hipError_t status, const char* what)
    {
        if (status != hipSuccess) {
            std::fprintf(stderr, "Could not %s: %s\n", what, hipGetErrorString(status));
            std::exit(1);
        }
    }

    int main()
    {
        hipDeviceProp_t gpu;
        check(hipGetDeviceProperties(&gpu, 0), "find a GPU");

        int numbers[] = {1, 2, 3, 4, 5, 6, 7, 8};
        int* onGpu = nullptr;
        check(hipMalloc(&onGpu, sizeof numbers), "get its memory");
        check(hipMemcpy(onGpu, numbers, sizeof numbers, hipMemcpyHostToDevice), "send the numbers");
        square<<<1, 8>>>(onGpu);
        check(hipGetLastError(), "start the kernel");
        check(hipMemcpy(numbers, onGpu, sizeof numbers, hipMemcpyDeviceToHost), "fetch the squares");
        check(hipFree(onGpu), "free its memory");

        std::printf("%s (%s) computed:", gpu.name, gpu.gcnArchName);
        for (const int number : numbers) {
            std::printf(" %d", number);
        }
        std::printf("\n");
    }
    END
  - |
    flags=$(echo "${GPU_TARGETS:-gfx90a}" | sed -E 's/(^|;)/ --offload-arch=/g')
    echo "echo 'Try the example: hipcc$flags /opt/examples/hello.hip -o hello && ./hello'" >>/etc/bash.bashrc
