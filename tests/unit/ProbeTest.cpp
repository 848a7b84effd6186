#include "core/base/Files.h"
#include "core/engines/Engine.h"
#include "core/engines/EngineProbe.h"
#include "core/hosts/AmdGpus.h"
#include "core/remote/LocalConnection.h"
#include "tests/gtest/Matchers.h"

namespace rockyard {
namespace {

EngineFacts dockerWith(const QByteArray& engineLines)
{
    const Sections probe("@@ info docker\nWARNING: noise\n{\"DockerRootDir\":\"/d\",\"ServerVersion\":\"28.0\"}\n"
                         "@@ engine docker\npath /bin/docker\n" +
                         engineLines);
    return readEngineFacts(probe, {"docker", "podman"}, "h");
}

EngineFacts podmanWith(const QByteArray& runtime, bool rootless, const QByteArray& systemLines)
{
    const QByteArray info = R"({"store":{},"host":{"ociRuntime":{"name":")" + runtime +
                            R"("},"security":{"rootless":)" + (rootless ? "true" : "false") + "}}}";
    const Sections probe("@@ system\n" + systemLines + "\n@@ info docker\n" + info +
                         "\n@@ engine docker\npath /bin/docker");
    return readEngineFacts(probe, {"docker", "podman"}, "h");
}

} // namespace

TEST(Probe, SpellsTargetsAsTheCompilerDoes)
{
    EXPECT_EQ(gfxTarget(90010), "gfx90a");
    EXPECT_EQ(gfxTarget(90402), "gfx942");
    EXPECT_EQ(gfxTarget(110501), "gfx1151");
    EXPECT_EQ(gfxTarget(120001), "gfx1201");
}

TEST(Probe, ReadsASyntheticTopologyInTheRuntimesOrder)
{
    const QTemporaryDir sysfs;
    const auto addFile = [&](const QString& folder, const QByteArray& lines) {
        const QString path = sysfs.filePath("class/kfd/kfd/topology/nodes/" + folder);
        ensureFolder(path);
        writeFile(path + "/properties", lines);
    };
    const QByteArray partition = "simd_count 152\nsimd_per_cu 4\ngfx_target_version 90402\ndevice_id 29857\ndomain 1\n";
    addFile("0", "simd_count 0\ncpu_cores_count 64\n");
    addFile("10", partition + "location_id 1281\ndrm_render_minor 137");
    addFile("9", partition + "location_id 1280\ndrm_render_minor 136");
    addFile("9/mem_banks/0", "heap_type 1\nsize_in_bytes 25769803776");
    addFile("9/mem_banks/1", "heap_type 0\nsize_in_bytes 999");
    addFile("11", "simd_count 256\nsimd_per_cu 4\ndevice_id 26720\nlocation_id 6400\ndrm_render_minor 128");

    const CommandResult result =
        std::make_shared<LocalConnection>()->run({hostScript({"probe-gpus"}), {sysfs.path()}}, {});
    const HostFacts facts{.gpus = readAmdGpus(Sections(result.out))};
    ASSERT_EQ(facts.gpus.size(), 3);
    EXPECT_EQ(facts.gpus[0].device, "/dev/dri/renderD136");
    EXPECT_EQ(facts.gpus[0].memoryBytes, 25'769'803'776);
    EXPECT_EQ(facts.gpus[0].computeUnits, 38);
    EXPECT_EQ(facts.gpus[1].pci, "0001:05:00.0");
    EXPECT_EQ(facts.targets(), (QStringList{"gfx942", "gfx900"}));
    EXPECT_EQ(facts.gpuSummary(), "1 × Instinct MI25, 1 × Instinct MI300X (2 partitions)");
}

TEST(Probe, FindsWhichBuilderADockerClientHas)
{
    EXPECT_EQ(dockerWith("client Docker version 20.10.24").builder, Builder::BuildKit);
    EXPECT_EQ(dockerWith("client Docker version 28.2.2").builder, Builder::DockerLegacy);
    EXPECT_EQ(dockerWith("client Docker version 28.2.2\nbuildx").builder, Builder::BuildKit);
    EXPECT_EQ(dockerWith("client Docker version 28.2.2\nbuildx\nbuildkitSetting 0").builder, Builder::DockerLegacy);
}

TEST(Probe, ChoosesARuntimeThatWorksForPodmanUnderAnyName)
{
    EXPECT_EQ(podmanWith("runc", true, "crun /bin/crun").command,
              (QStringList{"/bin/docker", "--runtime", "/bin/crun"}));
    EXPECT_EQ(podmanWith("crun", true, "hybridCgroups\ncrun /bin/crun\nrunc /bin/runc").runtime, "runc");
    EXPECT_TRUE(mentions(errorOf([] { podmanWith("crun", true, "hybridCgroups"); }), {"hybrid cgroups", "runc"}));
}

TEST(Probe, KeepsRootPodmanWithinLimitsThatRootCannotRaise)
{
    const QByteArray limits = "mostFiles 20000\nmostProcesses unlimited\npidMax 32768\n";
    EXPECT_EQ(podmanWith("crun", false, limits + "capabilities 000001fffeffffff").limitFlags,
              (QStringList{"--ulimit", "nofile=20000:20000", "--ulimit", "nproc=32768:32768"}));
    EXPECT_TRUE(podmanWith("crun", false, limits + "capabilities 000001ffffffffff").limitFlags.isEmpty());
}

TEST(Probe, ADaemonThatIsDownIsToldFromAMissingEngine)
{
    const Sections probe("@@ info docker\n{\"ServerErrors\":[\"Cannot connect\"]}\n@@ engine docker\npath /bin/docker");
    EXPECT_TRUE(mentions(errorOf([&] { readEngineFacts(probe, {"docker", "podman"}, "h"); }),
                         {"does not answer", "Cannot connect"}));
    EXPECT_TRUE(mentions(errorOf([&] { readEngineFacts(probe, {"podman"}, "h"); }), {"set to use podman"}));
}

TEST(Engine, PodmanIsToldWhichRegistryAShortNameMeans)
{
    const EngineFacts podman{.builder = Builder::Podman};
    EXPECT_EQ(nameToPull(podman, "rocm/pytorch:latest"), "docker.io/rocm/pytorch:latest");
    EXPECT_EQ(nameToPull(podman, "ubuntu:24.04"), "docker.io/ubuntu:24.04");
    EXPECT_EQ(nameToPull(podman, "registry.example:5000/a"), "registry.example:5000/a");
    EXPECT_EQ(nameToPull({}, "rocm/pytorch"), "rocm/pytorch");
}

} // namespace rockyard
