#include "core/launch/Allocation.h"
#include "core/launch/GpuChoice.h"
#include "core/launch/LaunchExport.h"
#include "core/launch/Mounts.h"
#include "core/launch/Planning.h"
#include "tests/gtest/Matchers.h"

#include <random>

namespace rockyard {

class LaunchFlags : public testing::Test {
protected:
    LaunchPlan plan(const QString& gpus = "all") const
    {
        HostFacts withEngine = host;
        withEngine.engine = engine;
        LaunchOptions chosen = options;
        chosen.gpus = gpus;
        return planLaunch(withEngine, image, chosen, Lifetime::Persistent, use);
    }
    QString flags(const QString& gpus = "all") const { return plan(gpus).arguments().join(' '); }
    QString notes(const QString& gpus = "all") const { return plan(gpus).notes.join(' '); }
    QString refusal(const QString& gpus = "all") const
    {
        return errorOf([&] { plan(gpus); });
    }

    void useNvidia()
    {
        host.gpus = {{.vendor = "nvidia", .pci = "0000:18:00.0", .id = "GPU-a"},
                     {.index = 1, .vendor = "nvidia", .pci = "0000:2a:00.0", .partition = 0, .id = "MIG-b"},
                     {.index = 2, .vendor = "nvidia", .pci = "0000:2a:00.0", .partition = 1, .id = "MIG-c"}};
    }
    void splitSecondGpu()
    {
        host.gpus[1].partition = 0;
        host.gpus.push_back({.index = 2, .pci = "0000:05:00.0", .device = "/dev/dri/renderD137", .partition = 1});
    }

    const EngineFacts rootlessPodman{.builder = Builder::Podman, .runtime = "crun", .rootless = true};
    EngineFacts engine{.hasOwnNetwork = true};
    HostFacts host{.hostName = "h",
                   .account = {"me", 1000, 100, "/home/me"},
                   .memoryBytes = 1LL << 40,
                   .gpus = {{.index = 0, .target = "gfx942", .pci = "0000:a7:00.0", .device = "/dev/dri/renderD128"},
                            {.index = 1, .target = "gfx942", .pci = "0000:05:00.0", .device = "/dev/dri/renderD136"}},
                   .devices = {{"/dev/kfd", {993, true}},
                               {"/dev/dri/renderD128", {993, true}},
                               {"/dev/dri/renderD136", {44, true}}}};
    ImageFacts image{"rocm/pytorch:latest", "sha256:0123456789abcdef"};
    LaunchOptions options;
    LiveUse use;
};

TEST_F(LaunchFlags, RootfulEnginesGetTheDevicesAndTheirGroupsByNumber)
{
    for (const Builder builder : {Builder::BuildKit, Builder::Podman}) {
        engine.builder = builder;
        EXPECT_TRUE(mentions(flags(), {"--device /dev/kfd --device /dev/dri/renderD128 --device /dev/dri/renderD136",
                                       "--group-add 44 --group-add 993", "--user 1000:100"}));
        EXPECT_EQ(flags().contains("SYS_NICE"), builder != Builder::Podman);
        EXPECT_FALSE(flags("1").contains(QRegularExpression("renderD128|VISIBLE_DEVICES|keep-groups")));
    }
}

TEST_F(LaunchFlags, AmdGpusGoByTheirNodesEvenWhereCdiOrAnotherRuntimeIsThere)
{
    const QString plain = flags();
    engine.readsCdi = host.hasNvidiaToolkit = true;
    engine.runtime = "amd";
    EXPECT_EQ(flags(), plain);
}

TEST_F(LaunchFlags, RootlessPodmanKeepsGroupsAndMasksASubset)
{
    engine = rootlessPodman;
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
    EXPECT_TRUE(mentions(notes(), {"install crun"}));
    host.devices["/dev/kfd"].userCanOpen = false;
    EXPECT_TRUE(mentions(notes(), {"can't open /dev/kfd", "993"}));
    engine.builder = Builder::BuildKit;
    EXPECT_TRUE(mentions(notes(), {"Rootless Docker", "udev", "0666"}));
    for (auto& [path, node] : host.devices) {
        node.openToAll = true;
    }
    EXPECT_EQ(notes(), "");
    EXPECT_TRUE(mentions(flags(), {"--user 0:0"}));
}

TEST_F(LaunchFlags, SelinuxIsLiftedOnlyForAContainerThatGetsSomethingOfTheHost)
{
    EXPECT_FALSE(flags().contains("label=disable"));
    host.selinuxEnforcing = true;
    EXPECT_TRUE(mentions(flags(), {"--security-opt label=disable"}));
    EXPECT_FALSE(flags("none").contains("label=disable"));
    options.mounts = {{"/data"}};
    EXPECT_TRUE(mentions(flags("none"), {"label=disable"}));
}

TEST_F(LaunchFlags, WslGetsItsOneDeviceAndTheBridgeLibraries)
{
    host.gpus.clear();
    host.isWsl = true;
    EXPECT_TRUE(mentions(notes(), {"driver in Windows"}));
    host.devices = {{"/dev/dxg", {0, true, true}}};
    host.wslLibraries = QStringList{"/usr/lib/wsl/lib/libdxcore.so"};
    EXPECT_TRUE(mentions(notes(), {"librocdxg", "administrator"}));
    host.wslLibraries << "/opt/rocm/lib/libhsa-runtime64.so.1";
    EXPECT_TRUE(mentions(
        flags(), {"--device /dev/dxg", "dst=/usr/lib/libdxcore.so", "dst=/opt/rocm/lib/libhsa-runtime64.so.1"}));
    host.wslLibraries << "/opt/rocm/lib/librocdxg.so";
    EXPECT_TRUE(
        mentions(flags(), {"src=/opt/rocm/lib/librocdxg.so,dst=/usr/lib/librocdxg.so", "HSA_ENABLE_DXG_DETECTION=1"}));
    EXPECT_FALSE(flags().contains(QRegularExpression("libhsa|kfd")));
    EXPECT_FALSE(flags("none").contains("dxg"));
}

TEST_F(LaunchFlags, DockerPassesNvidiaGpusByItsToolkitOrByCdi)
{
    useNvidia();
    EXPECT_TRUE(mentions(notes(), {"install the NVIDIA Container Toolkit", "runtime configure"}));
    EXPECT_TRUE(plan().gpus.empty());
    EXPECT_FALSE(flags().contains("--gpus"));
    host.hasNvidiaToolkit = true;
    host.nvidiaCdi.names = QStringList{"GPU-a", "MIG-b", "MIG-c"};
    EXPECT_TRUE(flags("0,2").startsWith(R"(--gpus "device=GPU-a,MIG-c" --user)"));
    engine.rootless = true;
    EXPECT_TRUE(mentions(notes(), {"no-cgroups"}));
    host.nvidiaSkipsCgroups = true;
    EXPECT_EQ(notes(), "");
    engine.readsCdi = true;
    EXPECT_TRUE(flags("0,2").startsWith("--device nvidia.com/gpu=GPU-a --device nvidia.com/gpu=MIG-c --user"));
}

TEST_F(LaunchFlags, DockerPrefersItsHookToASpecificationThatMayBeStale)
{
    useNvidia();
    engine.readsCdi = host.hasNvidiaToolkit = true;
    host.nvidiaCdi = {{"GPU-a", "0", "1:0"}};
    EXPECT_TRUE(flags("0").startsWith("--device nvidia.com/gpu=GPU-a"));
    EXPECT_TRUE(flags("1").startsWith(R"(--gpus "device=MIG-b")"));
    engine.cdiDevices = QStringList{"management.nvidia.com/gpu=GPU-a"};
    host.engine = engine;
    EXPECT_TRUE(host.cdiNames().isEmpty());
    EXPECT_TRUE(flags("0").startsWith("--gpus"));
    engine.cdiDevices = QStringList{"nvidia.com/gpu=GPU-a"};
    host.nvidiaCdi.missingFile = "/usr/lib/libcuda.so.550";
    EXPECT_TRUE(flags("0").startsWith("--gpus"));
    host.hasNvidiaToolkit = false;
    EXPECT_TRUE(mentions(notes("0"), {"libcuda.so.550, which is gone", "cdi generate"}));
}

TEST_F(LaunchFlags, APathThatIsNotKnownIsNotReplaced)
{
    const ImageFacts unknown{.reference = "a", .id = "1", .isHollow = true, .settingsAreKnown = false};
    host.engine = engine;
    const LaunchPlan launch = planLaunch(host, unknown, {}, Lifetime::Persistent);
    EXPECT_TRUE(launch.arguments().filter(QRegularExpression("^(PATH|TORCH)")).isEmpty());
    EXPECT_TRUE(mentions(launch.notes.join(' '), {"PATH, so it is left unchanged"}));
}

TEST_F(LaunchFlags, PodmanPassesNvidiaGpusOnlyByTheNamesThatCdiHas)
{
    useNvidia();
    engine.builder = Builder::Podman;
    host.hasNvidiaToolkit = true;
    EXPECT_TRUE(mentions(notes(), {"must run: sudo nvidia-ctk cdi generate"}));
    EXPECT_FALSE(flags().contains("--gpus"));
    host.nvidiaCdi.names = QStringList{"0", "1:1", "all"};
    EXPECT_TRUE(flags("0,2").startsWith("--device nvidia.com/gpu=0 --device nvidia.com/gpu=1:1 --user"));
    EXPECT_TRUE(mentions(notes("1"), {"cdi generate"}));
    host.nvidiaCdi.names = QStringList{"all"};
    host.isWsl = true;
    EXPECT_TRUE(flags().startsWith("--device nvidia.com/gpu=all --user"));
    EXPECT_FALSE(flags("0").contains("gpu=all"));
}

TEST_F(LaunchFlags, DockerDesktopGetsNoGpuAndSaysSo)
{
    engine.isDesktop = true;
    EXPECT_FALSE(flags().contains("--device"));
    EXPECT_TRUE(mentions(notes(), {"docker context use default"}));
}

TEST_F(LaunchFlags, GpusAreChosenByIndexAddressOrPath)
{
    for (const char* list : {"0", "0000:A7:00.0", "a7:00.0", "/dev/dri/renderD128", "0, 0"}) {
        EXPECT_EQ(plan(list).devices, (QStringList{"/dev/kfd", "/dev/dri/renderD128"})) << list;
    }
    EXPECT_FALSE(flags("none").contains("--device"));
    for (const char* list : {"0,2", "", "free:0", "free:x"}) {
        EXPECT_TRUE(mentions(refusal(list), {"has no GPU '", "host probe"})) << list;
    }
}

TEST_F(LaunchFlags, ARememberedPartitionIsFoundAfterItsIndexAndNodeHaveMoved)
{
    splitSecondGpu();
    const QString remembered = stableNames(plan("2").gpus);
    EXPECT_EQ(remembered, "0000:05:00.0#1");
    EXPECT_EQ(describeGpus(plan("05:00.0").gpus), "GPUs 1–2");
    host.gpus[2].index = 9;
    host.gpus[2].device = "/dev/dri/renderD150";
    host.devices["/dev/dri/renderD150"] = {993, true};
    EXPECT_EQ(plan(remembered).devices.back(), "/dev/dri/renderD150");
    EXPECT_EQ(describeGpus(host.gpus), "GPUs 0–1, 9");
    host.gpus.pop_back();
    EXPECT_TRUE(mentions(refusal(remembered), {"repartitioned"}));
}

TEST_F(LaunchFlags, FreeGpusArePickedBeforeFreePartitionsAndNeverBusyOnes)
{
    splitSecondGpu();
    use.gpus["0000:05:00.0"].processes = {{.partitions = {0}}};
    EXPECT_EQ(describeGpus(plan("free:1").gpus), "GPU 0");
    EXPECT_EQ(describeGpus(plan("free:2").gpus), "GPUs 0, 2");
    use.gpus["0000:05:00.0"].processes.emplace_back();
    EXPECT_TRUE(mentions(refusal("free:2"), {"h has 1 free GPU, not 2"}));
}

TEST_F(LaunchFlags, OnlyOtherUsersOfTheChosenGpusAreWarnedOf)
{
    splitSecondGpu();
    use.gpus["0000:05:00.0"].processes = {{.user = "ana", .partitions = {0}}, {.user = host.account.name}, {}};
    EXPECT_EQ(sharingWarnings(plan("all").gpus, use, host.account),
              QStringList{"ana is using GPU 1. To stay out of their way, pick free GPUs."});
    EXPECT_EQ(sharingWarnings(plan("0,2").gpus, use, host.account), QStringList());
}

TEST_F(LaunchFlags, AnIntegratedGpuIsLeftOutOnlyBesideADiscreteOne)
{
    host.gpus[0].isApu = true;
    EXPECT_EQ(describeGpus(plan(discreteGpus).gpus), "GPU 1");
    EXPECT_EQ(describeGpus(plan("free:1").gpus), "GPU 1");
    EXPECT_EQ(describeGpus(plan("all").gpus), "GPUs 0–1");
    host.gpus[1].isApu = true;
    EXPECT_EQ(describeGpus(plan(discreteGpus).gpus), "GPUs 0–1");
}

TEST_F(LaunchFlags, SharedMemoryIsLargeWithinTheHostsOrElseTheHostsOwn)
{
    EXPECT_TRUE(mentions(flags(), {"--shm-size=65536m"}));
    host.memoryBytes = 16LL << 30;
    EXPECT_TRUE(mentions(flags(), {"--shm-size=16384m"}));
    options.sharedGigabytes = 2;
    EXPECT_TRUE(mentions(flags(), {"--shm-size=2048m"}));
    options.hostIpc = true;
    EXPECT_TRUE(mentions(refusal(), {"either"}));
    options.sharedGigabytes = 0;
    EXPECT_TRUE(flags().contains("--ipc=host") && !flags().contains("--shm-size"));
}

TEST_F(LaunchFlags, OptionsOverrideTheImagesDefaults)
{
    image.launch = {"~/a,b", {8888, 8888}, true, false};
    EXPECT_TRUE(mentions(flags(), {R"(type=bind,"src=/home/me/a,b","dst=/home/me/a,b")", "--workdir /home/me/a,b",
                                   "--cap-add SYS_PTRACE --security-opt seccomp=unconfined"}));
    EXPECT_FALSE(flags().contains("--publish"));
    options = {.workspace = "", .ports = QList<int>(), .debug = false};
    EXPECT_FALSE(flags().contains(QRegularExpression("type=bind|--publish|PTRACE|seccomp")));
}

TEST_F(LaunchFlags, TheImagesListsAreAddedToReplacedAndLeftOut)
{
    image.launch = {.mounts = {{"/a", "/data"}, {"/b"}, {"/c"}},
                    .env = {{"A", "1"}, {"B", "2"}},
                    .secrets = {{"C", "c"}, {"D", "d"}},
                    .hostIpc = true};
    EXPECT_TRUE(LaunchDefaults::fromText(image.launch.toText()) == image.launch);
    options = {.mounts = {{"/mine", "/data"}}, .sharedGigabytes = 2, .env = {{"C", "plain"}}, .without = {"/b", "B"}};
    EXPECT_TRUE(mentions(flags(), {"src=/mine,dst=/data", "src=/c", "--env A=1", "--env C=plain", "--env D", "2048m"}));
    EXPECT_FALSE(flags().contains(QRegularExpression("src=/[ab]|B=2|ipc=host")));
    const LaunchDefaults chosen = options.over(image.launch);
    options.choose(chosen, image.launch);
    EXPECT_TRUE(options.over(image.launch) == chosen);
    options.choose(image.launch, image.launch);
    EXPECT_TRUE(options == LaunchOptions());
}

TEST_F(LaunchFlags, LimitsAreFittedToTheHost)
{
    host.cpus = 4;
    engine.mostLockedBytes = 8 << 20;
    engine.limitFlags = QStringList{"--ulimit", "nofile=9:9"};
    options.limits = {{"cpus", "8"}, {"memory", "1.5g"}, {"memlock", "unlimited"}, {"nofile", "5:7"}};
    EXPECT_TRUE(mentions(flags(), {"--cpus=4", "--memory=1536m", "memlock=8388608:8388608", "nofile=5:7"}));
    EXPECT_FALSE(flags().contains("nofile=9"));
    options.limits = {{"memory", "64"}};
    EXPECT_TRUE(mentions(refusal(), {"with its unit"}));
}

TEST_F(LaunchFlags, ASchedulerGetsTheLimitsAndTheStartToo)
{
    image.workdir = "/app";
    image.entrypoint = QStringList{"serve", "a b"};
    options = {.limits = {{"cpus", "1.5"}, {"memory", "2g"}, {"stack", "64"}},
               .hostNetwork = true,
               .workdir = "image",
               .command = "--fast",
               .entrypoint = true};
    EXPECT_TRUE(mentions(writeKubernetesPod(host, image, {.options = options}, {}),
                         {"hostNetwork: true", "cpu: \"1.5\"", "2048Mi", "workingDir: \"/app\"", "serve 'a b' --fast",
                          "can't set these limits: stack"}));
    EXPECT_TRUE(mentions(planAllocation(host, image, options).srun("x", {}, true).join(' '),
                         {"--cpus-per-task=2", "--mem=2G", "--ulimit=stack=64:64", " /app ", "serve 'a b' --fast"}));
}

TEST_F(LaunchFlags, RdmaBringsItsDevicesLockedMemoryAndTheHostsNetwork)
{
    options = {.ports = QList{8000}, .rdma = true};
    EXPECT_TRUE(mentions(notes(), {"no RDMA device", "listen on 127.0.0.1"}));
    host.devices["/dev/infiniband"] = {};
    EXPECT_TRUE(mentions(flags(), {"--device /dev/infiniband", "IPC_LOCK", "memlock=-1:-1", "--network=host"}));
    EXPECT_FALSE(flags().contains("--publish"));
    engine.mostLockedBytes = 8 << 20;
    EXPECT_TRUE(mentions(flags(), {"memlock=8388608:8388608"}));
    EXPECT_TRUE(mentions(notes(), {"only 8.0 MB", "limits.conf"}));
}

TEST_F(LaunchFlags, PodmansLimitOnProcessesIsLiftedWhereItHasOne)
{
    EXPECT_FALSE(flags().contains("pids"));
    engine.limitsProcesses = true;
    EXPECT_TRUE(mentions(flags(), {"--pids-limit=-1"}));
}

TEST_F(LaunchFlags, WarnsOfTargetsAndRocmVersionsThatDoNotFit)
{
    image.targets = QStringList{"gfx1030"};
    EXPECT_TRUE(mentions(notes(), {"built for gfx1030", "gfx942", "Rebuild"}));
    EXPECT_FALSE(notes().contains("HSA_OVERRIDE"));
    host.gpus[0].target = "gfx1031";
    EXPECT_TRUE(mentions(notes("0"), {"HSA_OVERRIDE_GFX_VERSION=10.3.0"}));
    options.env["HSA_OVERRIDE_GFX_VERSION"] = "10.3.0";
    EXPECT_EQ(notes("0"), "");

    image.rocmVersion = "5.7";
    host.amdDriver.version = "6.1.5";
    EXPECT_TRUE(mentions(notes(), {"ROCm 5.7", "gfx942 needs ROCm 6.0"}));
    image.rocmVersion = "6.0";
    EXPECT_EQ(notes(), "");
    image.rocmVersion = "6.1";
    EXPECT_TRUE(mentions(notes(), {"amdgpu 6.1.5, from ROCm 5.6", "use ROCm 6.0 or earlier"}));
    image.rocmVersion = "5.7";
    host.amdDriver.version = "6.12.12";
    EXPECT_TRUE(mentions(notes("0"), {"use ROCm 6.1 or later"}));
    image.rocmVersion = "7.10";
    EXPECT_EQ(notes(), "");
    host.gpus.clear();
    EXPECT_TRUE(mentions(notes(), {"no AMD GPU"}));
}

TEST_F(LaunchFlags, TheHomeIsAVolumeUnlessAMountCoversIt)
{
    image.env["PATH"] = "/opt/venv/bin:/bin";
    EXPECT_TRUE(mentions(flags(), {"type=volume,src=rockyard-home-1000-rocm_pytorch,dst=/home/me",
                                   "PATH=/home/me/.rockyard/python-0123456789ab/bin:/opt/venv/bin:/bin"}));
    options.workspace = "/home/meadow";
    EXPECT_FALSE(plan().homeVolume.isEmpty());
    options.workspace = "~/";
    EXPECT_FALSE(flags().contains("type=volume"));
    options = {.mounts = {{"/home", {}, true}}};
    EXPECT_TRUE(mentions(refusal(), {"read-only mount over /home/me", "/data"}));
    options = {};
    EXPECT_TRUE(mentions(flags(), {"--workdir /home/me"}));
    options = {.mounts = {{"~"}}};
    EXPECT_TRUE(mentions(flags(), {"--workdir /home/me"}));
}

TEST_F(LaunchFlags, ASyncedFolderGoesBeforeTheImagesOwnUnlessThatIsNeeded)
{
    image.workdir = "/app";
    image.launch.workdir = "image";
    options.sync = "/code";
    EXPECT_TRUE(mentions(flags(), {"--workdir /home/me/rockyard/code-"}));
    options.command = "./serve";
    EXPECT_TRUE(mentions(flags(), {"--workdir /app"}));
}

TEST_F(LaunchFlags, TheImagesMasksAndCachesYieldToTheLaunch)
{
    image.env = {{"HIP_VISIBLE_DEVICES", "3"},       {"ROCR_VISIBLE_DEVICES", ""},
                 {"CUDA_VISIBLE_DEVICES", "0"},      {"HF_HOME", "/root/hf"},
                 {"TORCH_HOME", "/data/torch"},      {"PIP_NO_CACHE_DIR", "1"},
                 {"TRITON_CACHE_DIR", "/tmp/triton"}};
    options.mounts = {{"/data"}};
    EXPECT_TRUE(mentions(flags(), {"HIP_VISIBLE_DEVICES=0,1 ", "ROCR_VISIBLE_DEVICES=0,1 ", "CUDA_VISIBLE_DEVICES=0,1 ",
                                   "HF_HOME=/home/me/.cache/hf_home "}));
    EXPECT_FALSE(flags().contains(QRegularExpression("TORCH_HOME|PIP_NO_CACHE|TRITON")));
    engine = rootlessPodman;
    options.env = {{"HF_HOME", "/mine"}};
    EXPECT_TRUE(mentions(flags("1"), {"ROCR_VISIBLE_DEVICES=1 ", "HIP_VISIBLE_DEVICES=0 ", "HF_HOME=/mine"}));
    EXPECT_FALSE(flags("1").contains(QRegularExpression("ROCR_VISIBLE_DEVICES=0|CUDA|hf_home")));
}

TEST_F(LaunchFlags, RootsCachesLastUnlessTheyAreMounted)
{
    host.account = {"root", 0, 0, "/root"};
    EXPECT_TRUE(mentions(
        flags(), {"src=rockyard-home-0-rocm_pytorch,dst=/root/.rockyard", "XDG_CACHE_HOME=/root/.rockyard/.cache"}));
    options.mounts = {{"/data/models", "/root/.cache/huggingface"}};
    EXPECT_FALSE(flags().contains(QRegularExpression("volume|XDG")));
}

TEST_F(LaunchFlags, EachWorkspaceWithCheckoutsHasItsOwnPackages)
{
    image.editable = QStringList{"aiter"};
    options.workspace = "~/a";
    const QStringList first = plan().arguments().filter("PYTHONUSERBASE");
    options.workspace = "~/b";
    EXPECT_NE(plan().arguments().filter("PYTHONUSERBASE"), first);
}

TEST_F(LaunchFlags, MountsBringTheUsersGroupsWhereTheEngineCanPassThem)
{
    host.account.otherGroups = {993, 2000};
    EXPECT_EQ(plan().addedGroups(), (QStringList{"44", "993"}));
    options.mounts = {{"/data"}};
    EXPECT_EQ(plan().addedGroups(), (QStringList{"44", "993", "2000"}));
    engine = rootlessPodman;
    EXPECT_EQ(plan().addedGroups(), QStringList{"keep-groups"});
    EXPECT_EQ(plan("none").addedGroups(), QStringList{"keep-groups"});
    engine.runtime = "runc";
    EXPECT_TRUE(mentions(notes("none"), {"only a group may use"}));
}

TEST_F(LaunchFlags, MountsAreReadAndCheckedBeforeTheEngineSeesThem)
{
    EXPECT_EQ(parseMount("/a:b"), (Mount{"/a:b"}));
    EXPECT_EQ(parseMount("~/a:ro"), (Mount{"~/a", {}, true}));
    EXPECT_EQ(parseMount("/a:/b c:rw"), (Mount{"/a", "/b c"}));
    options.mounts = {{"/srv/\"sets\"/", "/data", true}};
    EXPECT_TRUE(mentions(flags(), {R"(type=bind,"src=/srv/""sets""",dst=/data,readonly)"}));
    const std::initializer_list<std::pair<Mount, const char*>> mistakes{
        {{"data"}, "not an absolute path"},
        {{"/a\nb"}, "not an absolute path"},
        {{"/"}, "hide the image's own"},
        {{"/a", "/x/../usr/"}, "hide the image's own"},
        {{"/a", "/data"}, "same path in the container, /data"}};
    for (const auto& [mount, complaint] : mistakes) {
        options.mounts = {{"/data"}, mount};
        EXPECT_TRUE(mentions(refusal(), {complaint}));
    }
    options = {.env = {{"A B", "1"}}};
    EXPECT_TRUE(mentions(refusal(), {"not a variable name"}));
}

TEST_F(LaunchFlags, NoMixOfFactsAndOptionsIsPrivilegedOrContradictsItself)
{
    std::mt19937 random(6); // NOLINT(bugprone-random-generator-seed)
    const auto toss = [&random] { return random() % 2 == 0; };
    host.devices["/dev/infiniband"] = {};
    for (int round = 0; round < 500; ++round) {
        engine = {.builder = toss() ? Builder::Podman : Builder::BuildKit,
                  .runtime = toss() ? "crun" : "runc",
                  .rootless = toss(),
                  .hasInit = toss(),
                  .hasOwnNetwork = toss()};
        host.selinuxEnforcing = toss();
        host.account.uid = toss() ? 0 : 1000;
        options = {
            .workspace = toss() ? "~" : "/w", .ports = QList{80}, .debug = toss(), .rdma = toss(), .hostIpc = toss()};
        const QString gpus = toss() ? "all" : "1";
        const QString all = flags(gpus);
        SCOPED_TRACE(all.toStdString());
        ASSERT_FALSE(all.contains(QRegularExpression("privileged|--group-add (?!keep-groups|\\d)|--publish")));
        ASSERT_NE(all.contains("--ipc=host"), all.contains("--shm-size"));
        ASSERT_TRUE(!all.contains("keep-groups") || (engine.isPodman() && all.count("--group-add") == 1));
        ASSERT_TRUE(!all.contains("ROCR_VISIBLE") || all.count("renderD") == 2);
        for (const Flag& flag : plan(gpus).flags) {
            ASSERT_TRUE(flag.reason.endsWith('.') && flag.reason.size() < 90) << flag.reason.toStdString();
        }
    }
}

} // namespace rockyard
