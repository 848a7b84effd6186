#include "tests/integration/Builds.h"
#include "tests/support/Repository.h"

namespace rockyard {

class LabBisect : public testing::Test, public HostUnderTest {
protected:
    explicit LabBisect(const QString& name = "mi300x") : HostUnderTest(name)
    {
        cli({"host", "edit", host, "--builds-at-once", "100"});
    }

    QStringList bisecting(const QString& lines, const QStringList& what, const QString& test = {}) const
    {
        const QString recipe = write("recipe.yaml", QString("format: 1\nname: %1\n").arg(unique) + lines);
        const QStringList words{"bisect", recipe,  "--host", host,    "--vary", what[0],
                                "--good", what[1], "--bad",  what[2], "--json"};
        return words + what.mid(3) +
               (test.isEmpty() ? QStringList() : QStringList{"--gpus", "none", "--", "sh", "-c", test});
    }

    /// Each commit has its number in the file n.
    void commitUpTo(int last) const
    {
        source.run(QString("echo %1 >mark; for n in $(seq 0 %2); do echo $n >n; commit \"Number $n\"; done")
                       .arg(unique)
                       .arg(last));
    }
    QString commit(int number) const { return source.commitCalled(QString("Number %1").arg(number)); }

    static QString verdictsOf(const QJsonDocument& result)
    {
        QStringList verdicts;
        for (const auto& trial : result["tried"].toArray()) {
            verdicts << trial.toObject().value("verdict").toString();
        }
        return verdicts.join(' ');
    }

    const lab::Repository source;
};

TEST_F(LabBisect, SixtyFourCommitsTakeEightBuildsOfThatComponentAloneThroughAKilledApp)
{
    commitUpTo(64);
    source.publish();
    const QString recipe = QString(R"(base: %1
components:
  calm: {kind: script, options: {build: 'echo %2 >/out/calm'}}
  mine: {kind: script, source: '%3', version: %4, options: {build: 'cp n /out/n'}}
)")
                               .arg(unsharedBase("lab/python:12"), unique, lab::Repository::url, source.branch);
    const QStringList words = bisecting(recipe, {"mine", commit(0).left(8), source.branch}, "test $(cat /n) -lt 41");
    const auto killed = startCli(words);
    QString said;
    ASSERT_TRUE(eventually(
        [&] {
            killed->waitForFinished(50);
            return (said += killed->readAllStandardError()).count("Building") == 4 ||
                   killed->state() == QProcess::NotRunning;
        },
        behindOthers));
    killed->kill();
    killed->waitForFinished();
    EXPECT_TRUE(mentions(said, {"64 commits of mine left, which takes about 8 builds",
                                "32 commits of mine left, which takes about 5 builds"}));

    const lab::Outcome found = cli(words);
    ASSERT_TRUE(exitsWith(found, 0));
    EXPECT_EQ(found.json()["firstBad"], commit(41));
    EXPECT_EQ(found.json()["lastGood"], commit(40));
    EXPECT_TRUE(mentions(found.json()["report"].toString(),
                         {"First bad: " + commit(41) + " Number 41 (Lab, ", "component mine: " + commit(40)}));
    int builds = 0;
    int compilations = 0;
    for (const auto& each : cli({"job", "list", "--json"}).json().array()) {
        const QJsonObject job = each.toObject();
        builds += job["recipe"] == unique ? 1 : 0;
        for (const auto& step : job["recipe"] == unique ? job["steps"].toArray() : QJsonArray()) {
            compilations +=
                step.toObject().value("title") == "Compiling calm" && step.toObject().value("state") != "cached" ? 1
                                                                                                                 : 0;
        }
    }
    EXPECT_EQ(builds, 8);
    EXPECT_EQ(compilations, 1);
    EXPECT_EQ(engine("images --quiet --filter label=org.rockyard.recipe=" + unique), "");
}

TEST_F(LabBisect, AVanishedNightlyIsSkippedAndLeavesARange)
{
    lab::onHost(host, "lab-base therock");
    const QString recipe = "base: lab/therock:12\nmirrors: {'https://': 'http://127.0.0.1:22280/'}\n"
                           "rocm: {from: tarball, options: {channel: nightly}}\n"
                           "check: ['grep -q 20261108 /opt/rocm/.info/version']";
    const lab::Outcome found = cli(bisecting(recipe, {"rocm", "10.3.0a20261108", "10.3.0a20261111"}));
    ASSERT_TRUE(exitsWith(found, 0));
    EXPECT_EQ(found.json()["suspects"], (QJsonArray{"10.3.0a20261110", "10.3.0a20261109"}));
    EXPECT_TRUE(found.json()["firstBad"].isNull());
    EXPECT_EQ(found.json()["lastGood"], "10.3.0a20261108");
    EXPECT_TRUE(mentions(found.json()["report"].toString(), {"among 2 versions of rocm", "10.3.0a20261109: skip",
                                                             "component rocm: 10.3.0a20261108 → 10.3.0a20261110"}));
}

TEST_F(LabBisect, DatedTagsOfABaseAreListedPulledAndRemovedAndWrongEndsAreRefuted)
{
    const QString repository = "127.0.0.1:22250/" + unique;
    for (const char* day : {"1030", "1101", "1102", "1103"}) {
        publishBase(repository + ":nightly-2026" + day, day);
    }
    publishBase(repository + ":debug-20261031", "9999");
    const QString recipe = "base: " + repository + ":latest";
    const QStringList ends{"base", "nightly-20261030", "nightly-20261103"};
    const lab::Outcome found = cli(bisecting(recipe, ends, "test $DAY -lt 1102"));
    ASSERT_TRUE(exitsWith(found, 0));
    EXPECT_EQ(found.json()["suspects"], QJsonArray{"nightly-20261102"});
    EXPECT_TRUE(mentions(found.json()["report"].toString(), {"env DAY: 1101 → 1102"}));
    EXPECT_TRUE(mentions(cli(bisecting(recipe, ends, "true")).err, {"The bad version, nightly-20261103, passes"}));
    EXPECT_TRUE(mentions(cli(bisecting(recipe, ends, "false")).err, {"The good version, nightly-20261030, fails too"}));
    EXPECT_TRUE(mentions(cli(bisecting(recipe, {"base", ends[2], ends[1]})).err, {"does not come after"}));
    EXPECT_FALSE(engine("images").contains(unique));
}

class LabBisectLayers : public LabBisect, public testing::WithParamInterface<const char*> {
protected:
    LabBisectLayers() : LabBisect(GetParam()) {}
};
INSTANTIATE_TEST_SUITE_P(Builders, LabBisectLayers, testing::Values("mi210", "radeon"), hostAsName);

TEST_P(LabBisectLayers, TheBuildIsTheTestOfAFoldersCommitsAndNoLayerIsLeft)
{
    commitUpTo(4);
    source.run("echo uncommitted >n");
    const QString base = unsharedBase("debian:12-slim");
    const QString recipe =
        QString("base: %1\ncomponents: {mine: {kind: script, source: '%2', options: {build: 'test $(cat n) -lt 3'}}}")
            .arg(base, source.folder());
    const lab::Outcome found = cli(bisecting(recipe, {"mine", commit(0), "main"}));
    ASSERT_TRUE(exitsWith(found, 0));
    EXPECT_EQ(found.json()["firstBad"], commit(3));
    EXPECT_EQ(verdictsOf(found.json()), "bad good good bad");
    EXPECT_EQ(source.run("git status --short --branch"), "## main\n M n");
    const QString client = host == "radeon" ? "podman" : "docker";
    EXPECT_EQ(lab::onHost(host, QString("for id in $(%1 images --all --quiet | sort -u); do %1 image inspect --format "
                                        "'{{.Config.Env}}' $id; done 2>&1 | grep -c OWNER=%2")
                                    .arg(client, unique)),
              "1");
}

TEST_F(LabBisect, AFailedBuildTellsWhatChangedAndAnyTwoImagesWhatDiffers)
{
    commitUpTo(0);
    source.publish();
    const QString lines =
        QString(
            "components: {mine: {kind: script, source: '%1', version: %2, options: {build: 'test $(cat n) = 0'}%3}}\n")
            .arg(lab::Repository::url, source.branch);
    ASSERT_TRUE(exitsWith(build(lines.arg(""), {}, "lab/python:12"), 0));
    source.run("commit 'Tidy up'; echo 1 >n; commit 'Count from one'");
    source.publish();
    write("new.patch", "--- /dev/null\n+++ b/note\n@@ -0,0 +1 @@\n+a note\n");
    const lab::Outcome failed =
        build(lines.arg(", patches: [new.patch]") + "env: {MODE: fast}", {}, unsharedBase("lab/python:12"));
    EXPECT_TRUE(mentions(failed.err, {"Since the last good build", "The base was lab/python:12, and is lab/unshared:",
                                      "with 2 new commits", source.commitCalled("Tidy up").left(10) + " Tidy up",
                                      "+  MODE: \"fast\"", "mine has a new patch", "+a note"}));

    addHost("radeon");
    lab::onHost("radeon", "lab-base rocm-torch");
    const lab::Outcome compared = cli(
        {"image", "diff", "debian:12-slim", "lab/rocm-torch:12", "--host", host, "--other-host", "radeon", "--json"});
    ASSERT_TRUE(exitsWith(compared, 0));
    const QJsonArray rows = compared.json().array();
    EXPECT_EQ(rows[0]["kind"], "rocm");
    EXPECT_EQ(rows[1]["name"], "torch");
    EXPECT_TRUE(rows[1]["first"].isNull());
    const QString python =
        lab::onHost("radeon", "podman run --rm --network=none lab/rocm-torch:12 dpkg-query -W -f '${Version}' python3");
    EXPECT_TRUE(rows.contains(QJsonObject{
        {"kind", "apt"}, {"name", "python3"}, {"first", QJsonValue()}, {"second", python}, {"change", "added"}}));
}

} // namespace rockyard
