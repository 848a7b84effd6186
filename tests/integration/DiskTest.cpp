#include "core/base/Quoting.h"
#include "core/files/SyncedFolders.h"
#include "tests/integration/Launches.h"

#include <QDir>
#include <QThread>

namespace rockyard {
namespace {

QJsonObject listed(const QString& host, const QString& list, const QString& id)
{
    for (const auto& item : lab::Desktop::cli({"host", "space", host, "--json"}).json()[list].toArray()) {
        if (item.toObject().value("id").toString().contains(id)) {
            return item.toObject();
        }
    }
    return {};
}

} // namespace

/// Other tests share the host's disk, so the witness measures only the layers with this one's files.
class LabDiskFigures : public testing::TestWithParam<const char*>, public HostUnderTest {
protected:
    LabDiskFigures() : HostUnderTest(GetParam()) {}

    qint64 bytesOnDisk() const
    {
        if (host == "cramped") {
            return lab::onHost(host, "df -B1 --output=used /var/lib/containerd | tail -n 1").toLongLong();
        }
        const QString measure = shellQuote(
            QString("find \"$0\" -maxdepth 4 -name '%1*' -size +1M ! -path '*/merged/*' -printf '%h\\n' 2>/dev/null | "
                    "sort -u | xargs -r du -s -c -B1 | tail -n 1 | cut -f1")
                .arg(unique));
        const QString inContainer = "run --rm --network none -v $(docker info --format '{{.DockerRootDir}}'):/s:ro ";
        return engine(host == "radeon" ? "unshare sh -c " + measure + " $(podman info --format '{{.Store.GraphRoot}}')"
                                       : inContainer + slimImage + " sh -c " + measure + " /s")
            .toLongLong();
    }

    void expectToFree(const QStringList& items, qint64 leastMegabytes) const
    {
        const qint64 before = bytesOnDisk();
        const QStringList free = QStringList{"host", "free", host, "--json"} + items;
        const qint64 promised = cli(free + QStringList{"--dry-run"}).json()["freedBytes"].toInteger();
        ASSERT_TRUE(exitsWith(cli(free), 0));
        EXPECT_GE(promised, leastMegabytes << 20);
        const auto isNear = [&] { return std::abs(before - bytesOnDisk() - promised) <= promised / 10; };
        EXPECT_TRUE(eventually(isNear)) << promised << " promised, " << before - bytesOnDisk() << " freed";
    }
};

TEST_P(LabDiskFigures, WhatIsPromisedIsFreedDespiteSharedLayersAndTheCache)
{
    if (host == "cramped") {
        engine("builder prune --all --force"); // Or Docker might do that meanwhile, for want of room.
    }
    const QString builder =
        QString(host == "mi210" ? "" : "DOCKER_BUILDKIT=1 ") + "$(command -v docker || command -v podman)";
    for (const auto& [name, megabytes] : {std::pair("a", 6), {"b", 9}, {"c", 12}}) {
        lab::onHost(host, QString("printf 'FROM %1\\nRUN head -c 20M /dev/urandom >/%2\\nRUN true\\nRUN head -c %4M "
                                  "/dev/urandom >/%2%3\\nRUN true' | %5 build -q --network none -t lab/%2:%3 - 2>&1")
                              .arg(slimImage, unique, name, QString::number(megabytes), builder));
    }
    // Rootless Podman copies an image for this.
    ASSERT_TRUE(exitsWith(run("lab/" + unique + ":c", "true", {"--gpus", "none"}), 0));
    const QString stem = "lab/" + unique;
    const QJsonObject first = listed(host, "items", unique + ":a");
    EXPECT_GT(first["wholeBytes"].toInteger(), 100 << 20);
    EXPECT_LT(first["bytes"].toInteger(), 20 << 20);
    expectToFree({stem + ":a"}, 5);
    expectToFree({stem + ":b", stem + ":c"}, 39);
}

INSTANTIATE_TEST_SUITE_P(Stores, LabDiskFigures, testing::Values("mi300x", "mi210", "radeon", "classic28", "cramped"),
                         [](const auto& each) { return std::string(each.param); });

TEST(LabDiskCache, OnlyYourOwnPartGoes)
{
    const HostUnderTest lab("classic28");
    lab::Desktop::cli({"host", "free", lab.host, "own-cache"}); // That of earlier tests.
    const auto records = [&] { return lab.engine("buildx du --verbose --filter type=regular"); };
    lab::onHost(lab.host, QString("printf 'FROM %1 AS a\\nRUN head -c 3M /dev/urandom >/theirs%2\\nFROM scratch\\nCOPY "
                                  "--from=a /etc/hostname /' | docker build -q --network none -")
                              .arg(slimImage, lab.unique));
    QThread::sleep(1);
    const QString component = "components: {mine: {kind: script, options: {build: ['head -c 30M /dev/urandom >/%1']}}}";
    ASSERT_TRUE(exitsWith(lab.build(component.arg(lab.unique)), 0));
    const qint64 promised = listed(lab.host, "items", "own-cache")["bytes"].toInteger();
    EXPECT_NEAR(promised, 30 << 20, 3 << 20);
    EXPECT_TRUE(mentions(records(), {"mine.build.sh", "theirs" + lab.unique}));
    ASSERT_TRUE(exitsWith(lab::Desktop::cli({"host", "free", lab.host, "own-cache"}), 0));
    EXPECT_FALSE(records().contains("mine.build.sh"));
    EXPECT_TRUE(mentions(records(), {"theirs" + lab.unique}));
    EXPECT_TRUE(exitsWith(lab.run(lab.tag(), "true"), 0));
}

class LabDiskWork : public testing::TestWithParam<const char*>, public LaunchingHost {
protected:
    LabDiskWork() : LaunchingHost(GetParam()) {}

    QString makeImage(const QString& day) const
    {
        lab::onHost(host, QString("printf 'FROM %1\\nENV DAY=%2\\n' | $(command -v docker || command -v podman) build "
                                  "-q -t lab/%3:1 -")
                              .arg(slimImage, day, unique));
        return "lab/" + unique + ":1";
    }
    bool saysNewer() const
    {
        const QJsonArray all = cli({"container", "list", "--host", host, "--json"}).json().array();
        return std::ranges::any_of(
            all, [this](const QJsonValue& each) { return each["name"] == unique && each["newerImage"].toBool(); });
    }
};

TEST_P(LabDiskWork, AContainerMovesToItsNewerImageAndWhatItLeavesIsListedByName)
{
    const QString image = makeImage("monday");
    QDir().mkpath(path("project"));
    write("project/code", "mine");
    ASSERT_TRUE(exitsWith(launch(image, {"--gpus", "none", "--env", "WORD=a b", "--sync", path("project")}), 0));
    ASSERT_TRUE(exitsWith(shell("head -c 3M /dev/zero >~/saved"), 0));
    EXPECT_FALSE(saysNewer());
    EXPECT_TRUE(mentions(container("update").err, {"no image", "newer"}));
    QThread::sleep(1);
    makeImage("tuesday");
    EXPECT_TRUE(saysNewer());
    ASSERT_TRUE(exitsWith(container("update"), 0));
    EXPECT_EQ(shell("echo $DAY $WORD $(cat code) $(ls ~/saved | wc -l)").out, "tuesday a b mine 1\n");
    EXPECT_EQ(engine("ps --all --format '{{.Names}}' --filter name=" + unique), unique);

    const QString home = "home:lab_" + unique;
    EXPECT_TRUE(mentions(cli({"host", "free", host, home}).err, {unique + " on " + host + " uses", "nothing was"}));
    ASSERT_TRUE(exitsWith(container("remove"), 0));
    EXPECT_NEAR(listed(host, "work", home)["bytes"].toInteger(), 3 << 20, 300'000);
    const QJsonObject copy = listed(host, "work", "synced:project-" + syncIdOf(path("project")).left(6));
    EXPECT_EQ(copy["name"], "Copy of " + path("project"));
    ASSERT_TRUE(exitsWith(cli({"host", "free", host, home, copy["id"].toString()}), 0));
    EXPECT_EQ(engine("volume ls -q --filter name=" + unique), "");
    // The next launch sends the folder again.
    ASSERT_TRUE(exitsWith(launch(image, {"--gpus", "none", "--sync", path("project")}), 0));
    EXPECT_EQ(shell("cat code").out, "mine");
}

INSTANTIATE_TEST_SUITE_P(Engines, LabDiskWork, testing::Values("classic28", "podman5"),
                         [](const auto& each) { return std::string(each.param); });

} // namespace rockyard
