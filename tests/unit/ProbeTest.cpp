#include "core/backends/Engine.h"
#include "core/backends/EngineProbe.h"
#include "core/base/Files.h"
#include "tests/gtest/Matchers.h"

namespace rockyard {
namespace {

EngineFacts dockerWith(const QByteArray& engineLines, const QByteArray& clientInfo = {})
{
    const Sections probe("@@ info docker\nWARNING: noise\n{\"DockerRootDir\":\"/d\",\"ClientInfo\":{" + clientInfo +
                         "}}\n@@ engine docker\npath /bin/docker\n" + engineLines);
    return readEngineFacts(probe, {"docker", "podman"}, "h");
}

EngineFacts podmanWith(const QByteArray& runtime, bool rootless, const QByteArray& systemLines,
                       const ProcessLimits& limits = {})
{
    const QByteArray info = R"({"store":{},"host":{"ociRuntime":{"name":")" + runtime +
                            R"("},"security":{"rootless":)" + (rootless ? "true" : "false") + "}}}";
    const Sections probe("@@ system\n" + systemLines + "\n@@ info docker\n" + info +
                         "\n@@ engine docker\npath /bin/docker");
    return readEngineFacts(probe, {"docker", "podman"}, "h", limits);
}

} // namespace

TEST(Probe, FindsWhichBuilderADockerClientHas)
{
    EXPECT_EQ(dockerWith("client Docker version 20.10.24").builder, Builder::BuildKit);
    EXPECT_EQ(dockerWith("client Docker version 28.2.2").builder, Builder::DockerLegacy);
    const QByteArray withBuildx = R"("Version":"28.2.2","Plugins":[{"Name":"buildx"}])";
    EXPECT_EQ(dockerWith({}, withBuildx).builder, Builder::BuildKit);
    EXPECT_EQ(dockerWith("buildkitSetting 0", withBuildx).builder, Builder::DockerLegacy);
    EXPECT_EQ(dockerWith("sudo", withBuildx).builder, Builder::BuildKit);
    EXPECT_EQ(dockerWith("sudo\nclient Docker version 20.10.24").builder, Builder::DockerLegacy);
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
    EXPECT_EQ(podmanWith("crun", false, {}, {0x1fffeffffff, 20000, 0, 32768}).limitFlags,
              (QStringList{"--ulimit", "nofile=20000:20000", "--ulimit", "nproc=32768:32768"}));
    EXPECT_TRUE(podmanWith("crun", false, {}, {0x1ffffffffff, 20000, 0, 32768}).limitFlags.isEmpty());
}

TEST(Probe, ADockerContainerGetsAsManyOpenFilesAsContainerdHas)
{
    const QByteArray daemons = "@@ containerd\nUid:\t1000\t1000 Max open files  1024  4096  files\n"
                               "Uid:\t0\t0 Max open files  1024  ";
    EXPECT_EQ(dockerWith(daemons + "524288  files").limitFlags.value(1), "nofile=524288:524288");
    EXPECT_EQ(dockerWith(daemons + "1073741816  files").limitFlags.value(1), "nofile=1048576:1048576");
    const auto unseen = [](const QByteArray& version) {
        const Sections probe("@@ info docker\n{\"DockerRootDir\":\"/d\",\"ServerVersion\":\"" + version + "\"}");
        return readEngineFacts(probe, {"docker"}, "h", {.mostFiles = 4096}).limitFlags.join(' ');
    };
    EXPECT_EQ(unseen("20.10.24"), "");
    EXPECT_EQ(unseen("29.0.1"), "--ulimit nofile=4096:4096");
}

TEST(Probe, ADaemonThatIsDownIsToldFromAMissingEngine)
{
    const Sections probe("@@ info docker\n{\"ServerErrors\":[\"Cannot connect\"]}\n@@ engine docker\npath /bin/docker");
    EXPECT_TRUE(mentions(errorOf([&] { readEngineFacts(probe, {"docker", "podman"}, "h"); }),
                         {"does not answer", "Cannot connect"}));
    EXPECT_TRUE(mentions(errorOf([&] { readEngineFacts(probe, {"podman"}, "h"); }), {"set to use podman"}));
}

TEST(Probe, AnEngineThatIsTooSlowIsToldFromOneThatIsDown)
{
    const QString said = readTextFile(":/scripts/probe/system.sh").section("|| info='", 1).section('\'', 0, 0);
    for (const QString& output : {said, QString("Cannot connect")}) {
        try {
            readEngineFacts(Sections("@@ info docker\n" + output.toUtf8() + "\n@@ engine docker\npath /bin/docker"),
                            {"docker"}, "h");
            ADD_FAILURE() << "It found an engine.";
        } catch (const EngineProblem& problem) {
            EXPECT_EQ(hasTimedOut(problem), output == said);
        }
    }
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
