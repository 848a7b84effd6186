#include "core/images/Images.h"
#include "core/inventory/Inventory.h"
#include "core/launch/AfterLaunch.h"
#include "core/launch/GpuChoice.h"
#include "core/launch/Handover.h"
#include "core/launch/Profiles.h"
#include "tests/gtest/Matchers.h"

namespace rockyard {

TEST(ImageHistory, GivesThePinsOfVariablesGitAndPip)
{
    const std::vector<ImagePin> pins = findPins({
        "ARG AITER_BRANCH=v0.1.4",
        "ENV ROCM_VERSION=7.0.2 LANG=C PIP_NO_VERSION=1 EMPTY_TAG=",
        QString(
            "RUN |2 AITER_BRANCH=6f9d2e1 REPO=https://example.org/aiter.git git clone --recursive ${REPO} && cd aiter "
            "&& git checkout -q \"$AITER_BRANCH\" && git checkout $UNKNOWN"),
        "RUN git clone --depth 1 -b v1.18.0 https://example.org/ucx/ ; [ a==b ]",
        "RUN pip3 install 'numpy==1.26.4' rich>=13 ray[all]==2.9 git+https://example.org/x/mamba.git@v2#egg=m",
    });
    QStringList found;
    for (const ImagePin& pin : pins) {
        found << QStringList{pin.kind, pin.name, pin.version}.join(' ');
    }
    EXPECT_EQ(found.join('|'), "variable ROCM_VERSION 7.0.2|variable AITER_BRANCH 6f9d2e1|git aiter 6f9d2e1|"
                               "git ucx v1.18.0|pip numpy 1.26.4|pip ray 2.9|git mamba v2");
}

TEST(ImageHistory, AForeignImageTellsItsTargetsAndRocmByVariablesOrByName)
{
    const QJsonObject json = parseJsonObject(R"({"Config": {"Env": ["PYTORCH_ROCM_ARCH=gfx90a:xnack-;gfx942"]}})");
    EXPECT_EQ(readImageFacts("x", json, false).targets, (QStringList{"gfx90a", "gfx942"}));
    EXPECT_EQ(readImageFacts("rocm/pytorch:rocm6.4.1_ubuntu24.04", json, false).rocmVersion, "6.4");
    EXPECT_EQ(readImageFacts("rocm/dev-ubuntu-22.04:7.10-complete", json, false).rocmVersion, "7.10");
    EXPECT_EQ(readImageFacts("rocm/vllm:0.6", json, false).rocmVersion, "");
    EXPECT_EQ(imageStem("docker.io/library/debian:12"), "debian");
    EXPECT_EQ(imageStem("registry:5000/a/b@sha256:00"), "registry-5000_a_b");
}

TEST(ForeignContainers, HoldTheGpusThatTheirEngineNames)
{
    const HostFacts host{.gpus = {{.device = "/dev/dri/renderD128"},
                                  {.index = 1, .device = "/dev/dri/renderD129"},
                                  {.index = 2, .vendor = "nvidia", .device = "/dev/nvidia0", .id = "GPU-a"}}};
    const auto held = [&](const QString& json) {
        return describeGpus(Container::fromJson(parseJsonObject(json), host).gpus);
    };
    EXPECT_EQ(held(R"({"HostConfig": {"Devices": [{"PathOnHost": "/dev/dri/"}]}})"), "GPUs 0–1");
    EXPECT_EQ(held(R"({"HostConfig": {"Privileged": true}})"), "GPUs 0–2");
    EXPECT_EQ(held(R"({"HostConfig": {"DeviceRequests": [{"Count": -1}]}})"), "GPU 2");
    EXPECT_EQ(held(R"({"Config": {"CreateCommand": ["--device=/dev/dri/renderD129:rw", "nvidia.com/gpu=GPU-a"]}})"),
              "GPUs 1–2");
    EXPECT_EQ(held(R"({"HostConfig": {"DeviceRequests": [{"Count": 0}]}})"), "");
}

TEST(VsCode, GetsTheContainerAndTheLoginInHexadecimal)
{
    const Container container{.name = "c", .workFolder = "/home/me/my work"};
    const QString start = "vscode-remote://attached-container+" + QByteArray(R"({"containerName":"/c"})").toHex();
    EXPECT_EQ(vsCodeAddress({localHostName}, container), start + "/home/me/my%20work");
    EXPECT_EQ(vsCodeAddress({"h", "Gpu1", 2222}, container),
              start + "@ssh-remote+" + QByteArray(R"({"hostName":"Gpu1","port":2222})").toHex() + "/home/me/my%20work");
}

TEST(GpuChecks, PassOnlyOnAGpuAndExplainAFailureByTheRules)
{
    const Launched launched{.plan = {.gpus = {{.target = "gfx942"}}}};
    const auto check = [&](const QByteArray& output) {
        return readGpuCheck(Sections(output), launched, Diagnoser({}));
    };
    const auto failure = [&](const QByteArray& output) {
        return check(output).failure.value_or(Error({}, {})).message();
    };
    const QByteArray listed = "@@ tried rocminfo\n  Device Type:   GPU\n0\n";
    EXPECT_EQ(check(listed + "@@ tried PyTorch\n\n0\n").passed, (QStringList{"rocminfo", "PyTorch"}));
    EXPECT_TRUE(mentions(failure("@@ tried rocminfo\n  Device Type:   CPU\n0\n"), {"sees no GPU"}));
    EXPECT_TRUE(mentions(failure("@@ tried PyTorch\n124\n"), {"two minutes"}));
    EXPECT_TRUE(mentions(failure(listed + "@@ tried PyTorch\nMemory critical error by agent node-0\n134\n"),
                         {"PyTorch failed in the container: ", "SELinux", "label=disable"}));
    EXPECT_TRUE(mentions(check("@@ rocm\n5.7.1\n").warnings.join(' '), {"gfx942 needs ROCm 6.0"}));
}

TEST(Profiles, AreKeptWholeAndFollowTheirHost)
{
    const QTemporaryDir home;
    const Services services({home.path(), home.path(), home.path()});
    const Host host = addHost(services, {"gpu1", "gpu1.example"});
    const LaunchOptions options{"free:2", "",    {{"/a:b", "/c", true}}, QList<int>(), false, {},
                                8,        false, {{"A", "1=2"}}};
    const LaunchProfile train{"train'; --", {"gpu1", "localhost/me/x:latest", {}, "box", options}};
    saveProfile(services, train);
    saveProfile(services, {"other", {"GPU1", "y", "sha256:1"}});
    EXPECT_EQ(findProfile(services, "gpu1", train.name), train);
    EXPECT_EQ(services.database.profiles().front(), (LaunchProfile{"other", {"gpu1", "y"}}));
    EXPECT_EQ(profilesFor(services.database.profiles(), {"gpu1", "me/x"}), std::vector{train});
    EXPECT_TRUE(mentions(errorOf([&] { findProfile(services, "gpu1", "othr"); }), {"Did you mean 'other'?"}));
    EXPECT_TRUE(mentions(errorOf([&] { saveProfile(services, {" ", train.request}); }), {"can't name a profile"}));

    Host renamed = host;
    renamed.name = "gpu2";
    updateHost(services, host, renamed);
    const RemovedHosts removed = removeHosts(services, {"gpu2"});
    EXPECT_TRUE(services.database.profiles().empty());
    restoreHosts(services, removed);
    EXPECT_EQ(findProfile(services, "gpu2", train.name).request.options, options);
}

TEST(Images, AFailureOfTheEngineIsNotAMissingImage)
{
    const HostSession host{nullptr, {.hostName = "h"}};
    EXPECT_FALSE(foundImage(host, "a", {.status = 1, .err = "Error: No such image: a"}));
    EXPECT_FALSE(foundImage(host, "a", {.status = 125, .err = "Error: a: image not known"}));
    EXPECT_TRUE(
        mentions(errorOf([&] { foundImage(host, "a", {.status = 1, .err = "Cannot connect to the Docker daemon"}); }),
                 {"could not look for the image a", "Cannot connect"}));
}

} // namespace rockyard
