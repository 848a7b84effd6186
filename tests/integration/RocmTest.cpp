#include "tests/integration/Builds.h"

namespace rockyard {

// Debian's real ROCm and the real source of UCX, over SSH. Only the GPUs are stand-ins.
TEST(LabRocm, BuildsUcxWithItsRocmTransportAndCompilesAKernelAsTheUser)
{
    const HostUnderTest host("mi300x");
    const QString source = QString("%1/ucx-1.13.1.tar.gz").arg(lab::webServer);
    // Optimising it would take most of the test's time.
    const lab::Outcome built = host.build(
        QString("targets: [gfx90a]\ncomponents: {ucx: {version: 1.13.1, source: '%1', env: {CFLAGS: -O0 -g0}}}")
            .arg(source));
    ASSERT_TRUE(exitsWith(built, 0));
    EXPECT_EQ(built.json()["components"][0]["installed"], "1.13.1");

    ASSERT_TRUE(
        exitsWith(lab::Desktop::cli({"launch", host.tag(), "--host", host.host, "--name", "rocm", "--detach"}), 0));
    const lab::Outcome inside = lab::Desktop::cli({"shell", "rocm", "--host", host.host, "--", "sh", "-e"}, R"(
        cd
        id -u
        exec 3<>/dev/kfd 4<>/dev/dri/renderD136
        ucx_info -b | grep -o 'uct_MODULES.*rocm' >/dev/null
        grep -q uct_rocm_copy /opt/ucx/lib/ucx/libuct_rocm.so
        printf '#include <hip/hip_runtime.h>\n__global__ void fill(int* x) { x[threadIdx.x] = 1; }\n' >fill.hip
        hipcc --offload-arch=gfx90a -c fill.hip -o fill.o
        grep -a -o -m 1 amdgcn-amd-amdhsa--gfx90a fill.o | head -n 1
    )");
    EXPECT_TRUE(exitsWith(inside, 0));
    EXPECT_EQ(inside.out, "2100\namdgcn-amd-amdhsa--gfx90a\n");

    // Debian 12's compiler is older than the host's GPUs.
    const lab::Outcome unchecked = host.build("components: {hip: }");
    EXPECT_TRUE(exitsWith(unchecked, 1));
    EXPECT_TRUE(mentions(unchecked.json()["diagnosis"]["summary"].toString(),
                         {"hipcc compiles and links a kernel", "does not know the target gfx942"}));
    const QString base = "127.0.0.1:22250/old-hip-" + host.unique;
    host.engine("tag " + unchecked.json()["image"].toString() + ' ' + base);
    const QString refusal = "The HIP compiler in the base " + base + " does not know gfx942.";
    EXPECT_EQ(host.build("components: {hip: }", {}, base).json()["error"]["summary"], refusal);
}

} // namespace rockyard
