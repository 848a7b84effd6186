#include "core/launch/LaunchFlags.h"

#include "tests/gtest/Matchers.h"

namespace rockyard {

class LaunchFlags : public testing::Test {
protected:
    LaunchPlan plan(const QString& gpus = "all") const
    {
        HostFacts withEngine = host;
        withEngine.engine = engine;
        return planLaunch(withEngine, image, gpus, Lifetime::Lasting);
    }
    QString flags(const QString& gpus = "all") const { return plan(gpus).arguments().join(' '); }
    QString notes(const QString& gpus = "all") const { return plan(gpus).notes.join(' '); }

    EngineFacts engine{.hasOwnNetwork = true};
    HostFacts host{.hostName = "h",
                   .account = {"me", 1000, 100, "/home/me"},
                   .memoryBytes = 1LL << 40,
                   .gpus = {{.index = 0, .target = "gfx942", .pci = "0000:a7:00.0", .device = "/dev/dri/renderD128"},
                            {.index = 1, .target = "gfx942", .pci = "0000:05:00.0", .device = "/dev/dri/renderD136"}},
                   .devices = {{"/dev/kfd", {993, true}},
                               {"/dev/dri/renderD128", {993, true}},
                               {"/dev/dri/renderD136", {44, true}}}};
    ImageFacts image;
};

TEST_F(LaunchFlags, DockerGetsTheDevicesGroupsByNumber)
{
    EXPECT_TRUE(mentions(
        flags(), {"--device /dev/kfd", "--group-add 44", "--group-add 993", "--user 1000:100", "--shm-size=65536m"}));
    for (const Flag& flag : plan().flags) {
        EXPECT_FALSE(flag.reason.isEmpty());
    }
}

TEST_F(LaunchFlags, NvidiaGpusNeedTheirToolkitAndNoKfd)
{
    host.gpus = {{.vendor = "nvidia", .id = "GPU-a"}, {.index = 1, .vendor = "nvidia", .id = "MIG-b"}};
    EXPECT_TRUE(mentions(notes(), {"NVIDIA Container Toolkit"}));
    host.hasNvidiaToolkit = host.hasNvidiaCdi = true;
    EXPECT_TRUE(flags().startsWith(R"(--gpus "device=GPU-a,MIG-b" --user)"));
    engine.builder = Builder::Podman;
    EXPECT_TRUE(flags("1").startsWith("--device nvidia.com/gpu=MIG-b --user"));
}

TEST_F(LaunchFlags, GpusAreChosenByIndexAddressOrPath)
{
    for (const char* list : {"0", "0000:A7:00.0", "a7:00.0", "/dev/dri/renderD128", "0, 0"}) {
        EXPECT_EQ(plan(list).devices, (QStringList{"/dev/kfd", "/dev/dri/renderD128"})) << list;
    }
    EXPECT_FALSE(flags("none").contains("--device"));
    EXPECT_TRUE(mentions(errorOf([this] { plan("0,2"); }), {"no GPU '2'", "host probe"}));
}

TEST_F(LaunchFlags, RootlessPodmanKeepsGroupsAndMasksASubset)
{
    engine = {.builder = Builder::Podman, .runtime = "crun", .rootless = true};
    EXPECT_TRUE(mentions(flags("1"), {"keep-groups", "--userns=keep-id", "renderD128", "ROCR_VISIBLE_DEVICES=1"}));
    EXPECT_EQ(flags().count("--group-add"), 1);
    EXPECT_FALSE(flags().contains("ROCR_VISIBLE_DEVICES"));
    EXPECT_TRUE(mentions(notes("1"), {"can't isolate"}));
    host.account.endsAtLogout = true;
    EXPECT_TRUE(mentions(notes(), {"enable-linger"}));
}

TEST_F(LaunchFlags, SaysWhyARootlessEngineCannotOpenTheGpus)
{
    engine = {.builder = Builder::Podman, .runtime = "runc", .rootless = true};
    EXPECT_TRUE(mentions(notes(), {"crun"}));
    engine.builder = Builder::BuildKit;
    EXPECT_TRUE(mentions(notes(), {"Rootless Docker", "udev"}));
    host.devices["/dev/kfd"].userCanOpen = false;
    EXPECT_TRUE(mentions(notes(), {"can't open /dev/kfd", "993"}));
}

TEST_F(LaunchFlags, TellsOfAMissingGpuAndOfOtherTargets)
{
    image.targets = {"gfx90a"};
    EXPECT_TRUE(mentions(notes(), {"built for gfx90a", "gfx942"}));
    host.gpus.clear();
    EXPECT_TRUE(mentions(notes(), {"no AMD GPU"}));
    EXPECT_FALSE(flags().contains("--device"));
}

TEST_F(LaunchFlags, TheImagesDefaultsBecomeFlags)
{
    image.launch = {"~/a,b", {8888}, true, false};
    host.selinuxEnforcing = true;
    EXPECT_TRUE(mentions(flags(), {R"(type=bind,"src=/home/me/a,b","dst=/home/me/a,b")",
                                   "--publish 127.0.0.1:8888:8888", "SYS_PTRACE", "label=disable"}));
    image.launch.rdma = true;
    EXPECT_TRUE(mentions(notes(), {"no RDMA device"}));
    host.devices["/dev/infiniband"] = {};
    EXPECT_TRUE(mentions(flags(), {"--device /dev/infiniband", "memlock=-1:-1", "--network=host"}));
    EXPECT_FALSE(flags().contains("--publish"));
}

} // namespace rockyard
