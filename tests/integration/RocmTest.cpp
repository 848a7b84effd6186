#include "tests/integration/Builds.h"

namespace rockyard {

// Debian's real ROCm and the real source of UCX, over SSH. Only the GPUs are stand-ins.
TEST(LabRocm, BuildsUcxWithItsRocmTransportAndCompilesAKernelAsTheUser)
{
    const HostUnderTest host("mi300x");
    const lab::Outcome starter = lab::Desktop::cli({"build", "hip-starter", "--host", host.host, "--json"});
    ASSERT_TRUE(exitsWith(starter, 0));
    EXPECT_TRUE(mentions(starter.json()["components"][0]["version"].toString(), {"5.2."}));
    EXPECT_TRUE(mentions(jsonStrings(starter.json()["warnings"]).join(' '), {"too old for gfx942"}));

    const QString source = QString("%1/ucx-1.13.1.tar.gz").arg(lab::webServer);
    // Optimising it would take most of the test's time.
    const lab::Outcome built =
        host.build(QString("components: {ucx: {version: 1.13.1, source: '%1', env: {CFLAGS: -O0 -g0}}}").arg(source));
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

    const lab::Outcome tooNew =
        host.build("components: {hip: }\nrun: ['touch a.hip && hipcc --offload-arch=gfx942 -c a.hip']");
    EXPECT_TRUE(mentions(tooNew.json()["diagnosis"]["summary"].toString(), {"does not know the target gfx942"}));
}

} // namespace rockyard
