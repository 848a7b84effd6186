#include "core/base/Files.h"
#include "tests/integration/Builds.h"

#include <QRegularExpression>

namespace rockyard {

/// On each builder: BuildKit, Docker's legacy builder, and rootless Podman.
class LabBuilder : public testing::TestWithParam<const char*>, public HostUnderTest {
protected:
    LabBuilder() : HostUnderTest(GetParam()) {}

    /// Returns the job's id once its log holds `marker`, which the command itself must not spell.
    QString startAndAwait(const QString& lines, const QString& marker) const
    {
        const QString id = build(lines, {"--detach"}).json()["id"].toString();
        EXPECT_TRUE(logShows(id, marker));
        return id;
    }

    void expectCleanCancel(const QString& id) const
    {
        const auto follower = startCli({"job", "logs", id, "--follow"});
        follower->waitForReadyRead();
        EXPECT_EQ(cli({"job", "cancel", id, "--json"}).json()["state"], "cancelled");
        EXPECT_TRUE(lab::finish(*follower).out.endsWith("==> [cancelled] Build cancelled\n"));
        // Every process of the job starts in its folder, and a follower names it.
        const QString leftovers =
            "{ ls -l /proc/[0-9]*/cwd; ps -eo args; } 2>/dev/null | grep '%1' | grep -v -c grep || true";
        EXPECT_TRUE(eventually([&] { return lab::onHost(host, leftovers.arg(id)) == "0"; }));
        EXPECT_TRUE(eventually(
            [&] { return lab::onHost(host, QString("ps -eo args | grep -c 'sleep 98765[4]' || true")) == "0"; }));
        const QString external = host == "radeon" ? " --external" : "";
        EXPECT_TRUE(eventually([&] { return !engine("ps -a --no-trunc" + external).contains(unique); }));
        EXPECT_FALSE(engine("images").contains(id));
        EXPECT_FALSE(engine("images").contains(unique));
    }
};

INSTANTIATE_TEST_SUITE_P(Builders, LabBuilder, testing::Values("mi300x", "mi210", "radeon"), hostAsName);

TEST_P(LabBuilder, BuildsAPackageWithItsSubmoduleAndReportsIt)
{
    const QString lines = QString("components: {ops: {kind: python-git, source: '%1', version: main, env: {A: %2}}}\n"
                                  "check: [python3 -c 'import lab_ops', {run: ': </dev/kfd', gpu: true}]")
                              .arg(lab::opsRepository, unique);
    const QString base = unsharedBase("lab/python:12");
    const lab::Outcome outcome = build(lines, {}, base);
    ASSERT_TRUE(exitsWith(outcome, 0));
    const QJsonDocument job = outcome.json();
    EXPECT_EQ(job["state"], "succeeded");
    EXPECT_EQ(job["image"], tag());
    EXPECT_EQ(job["diagnosis"], QJsonValue());
    const QJsonObject ops{
        {"name", "ops"}, {"version", "main"}, {"commit", lab::commitOf("main")}, {"installed", "1.0"}};
    EXPECT_EQ(job["components"], QJsonArray{ops});
    EXPECT_EQ(job["checks"][2]["state"], "passed");
    EXPECT_EQ(jsonStrings(job["warnings"]), QStringList{"WARNING: lab-ops is a stand-in"});
    EXPECT_EQ(engine("run --rm --network=host " + tag() + " python3 -c 'from lab_ops import *; print(TILE, REVISION)'"),
              "64 second");
    EXPECT_FALSE(engine("images").contains(job["id"].toString()));

    const QJsonDocument cached = build(lines, {}, base).json();
    EXPECT_EQ(cached["imageId"], job["imageId"]);
    EXPECT_EQ(cached["warnings"], job["warnings"]);
}

TEST_P(LabBuilder, BuildsFromAnArchive)
{
    const QString source = lab::webServer + QString(host == "mi210" ? "/ops-flat.tar.gz" : "/ops-in-folder.tar.gz");
    const QString lines = "components: {ops: {kind: python-git, source: '%1'}}\ncheck: [python3 -c 'import lab_ops']";
    const lab::Outcome outcome = build(lines.arg(source), {}, "lab/python:12");
    EXPECT_TRUE(exitsWith(outcome, 0));
    EXPECT_EQ(outcome.json()["components"][0]["version"], "1.0");
    EXPECT_EQ(outcome.json()["components"][0]["commit"], QJsonValue());
}

TEST_P(LabBuilder, UsersTextStaysText)
{
    const QString text = R"(a "b" 'c' $HOME ${X:-y} $(id) `id` \n \ <<EOF #é\)";
    const QString quoted = '\'' + QString(text).replace('\'', "''") + '\'';
    const lab::Outcome outcome = build("env: {TEXT: " + quoted + R"(, PATH: "/first:$PATH"}
run:
  - |
    cat >/made <<'END'
    FROM $nowhere \
    # kept
    END
  - '[ -f /made ] && echo "$TEXT" >/dev/null # comment'
)");
    ASSERT_TRUE(exitsWith(outcome, 0));
    EXPECT_EQ(engine("run --rm --network=host " + tag() + R"( sh -c 'printenv TEXT; echo "${PATH%%:*}"; cat /made')"),
              text + "\n/first\nFROM $nowhere \\\n# kept");
}

TEST_P(LabBuilder, AnExportedFolderBuildsPlainlyAndOnlyAHelperThatAStepUsesRepeatsIt)
{
    write("new.patch", "--- /dev/null\n+++ b/new\n@@ -0,0 +1 @@\n+it's $patched\n");
    const QString lines = "format: 1\nname: r\nbase: %1\ncomponents: {stamp: {kind: script, source: '%2', "
                          "patches: [new.patch], options: {build: 'cp new /out; date +%s%N >/out/stamp'}}}";
    const QString recipe = write("r.yaml", lines.arg(unsharedBase("lab/python:12"), lab::opsRepository));
    const lab::Outcome outcome =
        cli({"recipe", "export", recipe, "--as", "folder", "--to", path("out"), "--host", host});
    ASSERT_TRUE(exitsWith(outcome, 0));
    EXPECT_TRUE(mentions(outcome.err, {"Not pinned: the base lab/unshared:" + unique + ", the apt"}));
    const QString packed = lab::runProgram({"sh", "-c", "tar -c -z -C \"$0\" . | base64", path("out")}).out;
    lab::onHost(host, QString("umask 077 && mkdir %1 && echo '%2' | base64 -d | tar -x -z -C %1").arg(unique, packed));

    const auto stampAfterChanging = [this](const QString& helper) {
        lab::onHost(host, QString("echo '# changed' >>%1/helpers/%2.sh").arg(unique, helper));
        engine(QString("build -q --network=host -t %1 %1").arg(unique));
        return engine(QString("run --rm --network=host %1 cat /stamp").arg(unique));
    };
    const QString first = stampAfterChanging("verify");
    EXPECT_EQ(engine(QString("run --rm --network=host --user 1 %1 rockyard-sh 'cat /new'").arg(unique)),
              "it's $patched");
    EXPECT_EQ(stampAfterChanging("write-lock"), first);
    EXPECT_NE(stampAfterChanging("compile"), first);
}

TEST_P(LabBuilder, AFailingStepIsNamedWithItsCause)
{
    const lab::Outcome component = build(opsAt("broken"), {}, "lab/python:12");
    EXPECT_TRUE(exitsWith(component, 1));
    const QJsonDocument job = component.json();
    EXPECT_EQ(job["state"], "failed");
    EXPECT_EQ(job["image"], QJsonValue());
    EXPECT_EQ(job["diagnosis"]["summary"], "Compiling ops failed: Python has no module lab_missing_helper.");
    EXPECT_TRUE(mentions(job["diagnosis"]["excerpt"].toString(), {"ModuleNotFoundError"}));
    EXPECT_TRUE(mentions(component.err, {job["diagnosis"]["advice"].toString()}));

    const QJsonDocument step = build("run: ['true', 'echo widget $((6*7)) is bent; exit 3', 'true']").json();
    EXPECT_EQ(step["diagnosis"]["summary"], "The recipe's run step 2 failed.");
    EXPECT_EQ(step["diagnosis"]["excerpt"], "widget 42 is bent");

    const QJsonDocument download =
        build(QString("components: {ops: {kind: python-git, source: '%1/private/a.tar.gz'}}").arg(lab::webServer), {},
              "lab/python:12")
            .json();
    EXPECT_TRUE(mentions(download["diagnosis"]["summary"].toString(), {"Fetching ops failed", "status 401"}));
}

TEST_P(LabBuilder, AFailedCheckKeepsTheImageButNotTheTag)
{
    const lab::Outcome outcome = build("targets: [gfx906]\ncheck: ['nosuchtool', 'true', {run: 'false', gpu: true}]");
    EXPECT_TRUE(exitsWith(outcome, 1));
    const QJsonDocument job = outcome.json();
    EXPECT_EQ(job["diagnosis"]["summary"], R"(The check "nosuchtool" failed: the image has no command nosuchtool.)");
    EXPECT_EQ(job["checks"][1]["state"], "passed");
    EXPECT_EQ(job["checks"][2]["state"], "skipped");
    EXPECT_EQ(job["image"], "rockyard/job:" + job["id"].toString());
    EXPECT_TRUE(engine("images").contains(job["id"].toString()));
    EXPECT_FALSE(engine("images").contains(unique));
}

TEST_P(LabBuilder, CancelStopsAStepAndLeavesNothing)
{
    expectCleanCancel(startAndAwait(QString("run: ['echo %1 $((6*7))!; sleep 987654']").arg(unique), "42!"));
}

TEST_P(LabBuilder, CancelStopsACheckAndLeavesNothing)
{
    expectCleanCancel(startAndAwait(QString("check: ['echo %1 $((6*7))!; sleep 987654']").arg(unique), "42!"));
}

class LabBuild : public testing::Test, public HostUnderTest {
protected:
    LabBuild() : HostUnderTest("mi210") {}

    QString heldStep() const
    {
        return QString("run: ['seq 5000; until %1; do sleep 0.2; done; seq 5001 9000']").arg(gate.isOpen());
    }
    static bool awaitState(const QString& id, const QString& state)
    {
        return eventually([&] { return cli({"job", "show", id, "--json"}).json()["state"] == state; }, behindOthers);
    }
    static QString readUntil(QProcess& process, QProcess::ProcessChannel channel, const QString& wanted)
    {
        QString seen;
        process.setReadChannel(channel);
        EXPECT_TRUE(eventually(
            [&] {
                process.waitForReadyRead(100);
                return (seen += process.readAll()).contains(wanted);
            },
            behindOthers));
        return seen;
    }

    const Gate gate;
};

TEST_F(LabBuild, TagsBranchesAndCommitsArePinned)
{
    const QString release = lab::commitOf("v1.0^{}");
    const QList<QStringList> cases{{"v1.0", release},
                                   {release.left(8), release},
                                   {release, release},
                                   {"native", lab::commitOf("native")},
                                   {"", lab::commitOf("HEAD")}};
    for (const QStringList& each : cases) {
        const QString recipe = write("r.yaml", "format: 1\nname: r\nbase: b\n" + opsAt(each[0]));
        EXPECT_TRUE(
            mentions(cli({"recipe", "render", recipe, "--host", host}).out, {"/ops " + each[1], "GPU_ARCHS=gfx90a"}));
    }
    EXPECT_TRUE(mentions(build(opsAt("mian")).err, {"no branch, tag or commit 'mian'", "Did you mean 'main'?"}));
    EXPECT_TRUE(mentions(build("components: {ucx: {source: 'git://127.0.0.1:1/ucx'}}").err,
                         {"can't read the repository of ucx", "mirror"}));
}

TEST_F(LabBuild, AMovedBranchIsRebuiltUnlessALockHoldsIt)
{
    const auto revision = [this](const QStringList& options) {
        const lab::Outcome outcome = build(opsAt(unique), options, "lab/python:12");
        EXPECT_TRUE(exitsWith(outcome, 0));
        write("last.lock", cli({"job", "lock", outcome.json()["id"].toString()}).out);
        return run(outcome.json()["image"].toString(), "python3 -c 'import lab_ops; print(lab_ops.REVISION)'")
            .out.trimmed();
    };
    lab::push("main~", "refs/heads/" + unique);
    EXPECT_EQ(revision({}), "first");
    lab::push("main", "refs/heads/" + unique);
    EXPECT_EQ(revision({"--locked", path("last.lock"), "--tag", "team/locked:" + unique}), "first");
    EXPECT_EQ(revision({}), "second");
    EXPECT_EQ(engine("images -q team/locked:" + unique).size(), 12);
}

TEST_F(LabBuild, InstallsOnlyWhatTheBaseLacks)
{
    const lab::Outcome bare =
        build(opsAt("native") +
              "apt: [tree]\ncheck: [tree --version, python3 -c 'import lab_ops.native', '! command -v gcc']");
    EXPECT_TRUE(exitsWith(bare, 0));
    const lab::Outcome equipped = build("apt: [git]\npip: [wheel]", {}, "lab/python:12");
    EXPECT_TRUE(exitsWith(equipped, 0));
    EXPECT_FALSE(equipped.err.contains(lab::webServer));
}

TEST_F(LabBuild, CommonMistakesAreExplained)
{
    const auto summary = [](const lab::Outcome& outcome) { return outcome.json()["diagnosis"]["summary"].toString(); };
    EXPECT_TRUE(mentions(summary(build("apt: [hotp]")), {"apt packages failed", "no package hotp"}));
    EXPECT_TRUE(mentions(summary(build("pip: [nothing]\nenv: {PIP_NO_INDEX: 1}", {}, "lab/python:12")),
                         {"no version of nothing"}));
    const auto refusal = [](const lab::Outcome& outcome) { return outcome.json()["error"]["summary"].toString(); };
    EXPECT_TRUE(mentions(refusal(build(opsAt(QString(40, 'a')))), {"ops has no commit aaaa"}));
    EXPECT_TRUE(mentions(refusal(build("", {}, "127.0.0.1:1/none")),
                         {"base 127.0.0.1:1/none", "could not reach the registry"}));
    EXPECT_TRUE(mentions(
        refusal(build(QString("components: {ops: {kind: python-git, source: '%1/none.tar.gz'}}").arg(lab::webServer))),
        {"ops needs", "none.tar.gz", "status 404"}));
    const lab::Outcome typo = build("aptt: [htop]");
    EXPECT_TRUE(exitsWith(typo, 1));
    EXPECT_TRUE(mentions(typo.err, {"recipe.yaml, line 4", "Did you mean 'apt'?"}));
}

TEST_F(LabBuild, GoesOnWithoutTheProgramAndIsFoundFromAnotherComputer)
{
    const QString recipe = write(
        "r.yaml", QString("format: 1\nname: %1\nbase: lab/python:12\ncheck: ['true']\n").arg(unique) + heldStep());
    const auto program = startCli({"build", recipe, "--host", host});
    const QString id = readUntil(*program, QProcess::StandardError, "\n5000\n").section(' ', 2, 2);
    program->kill();
    program->waitForFinished();
    gate.open();
    EXPECT_TRUE(eventually([this] { return !engine("images -q " + tag()).isEmpty(); }, behindOthers));
    EXPECT_EQ(lab::onHost(host, "stat -c %a " + jobFolder(id)), "700");

    const lab::Desktop another;
    cli({"host", "add", "by-another-name", host});
    EXPECT_TRUE(awaitState(id, "succeeded"));
    EXPECT_TRUE(mentions(cli({"job", "list"}).out, {id + "  by-another-name"}));
}

TEST_F(LabBuild, TheLogResumesAtTheNextByteAfterACut)
{
    const QString id = build(heldStep(), {"--detach"}, "lab/python:12").json()["id"].toString();
    const auto follower = startCli({"job", "logs", id, "--follow"});
    QString log = readUntil(*follower, QProcess::StandardOutput, "\n5000\n");
    // The follower's tail is a grandchild of the sshd that serves this connection and no other.
    const QString tail = QString("$(pgrep -f 'tail .*%1/lo[g]')").arg(id);
    ASSERT_TRUE(eventually([&] { return !lab::onHost(host, "echo " + tail).isEmpty(); }, behindOthers));
    lab::onHost(host, QString("kill -KILL $(ps -o ppid= -p $(ps -o ppid= -p %1))").arg(tail));
    gate.open();
    const lab::Outcome rest = lab::finish(*follower);
    EXPECT_TRUE(exitsWith(rest, 0));
    EXPECT_TRUE(mentions(rest.err, {"was lost", "Reconnected"}));
    EXPECT_TRUE(log + rest.out == lab::onHost(host, "cat " + jobFolder(id) + "/log") + '\n');
    EXPECT_EQ(lab::onHost(host, "echo " + tail), "");
}

TEST_F(LabBuild, AKilledJobReadsAsInterrupted)
{
    for (const char* signal : {"TERM", "KILL"}) {
        const QString id = build(heldStep(), {"--detach"}, "lab/python:12").json()["id"].toString();
        EXPECT_TRUE(logShows(id, "\n5000\n"));
        lab::onHost(host, QString("kill -s %1 -- -$(cut -d' ' -f1 %2/process)").arg(signal, jobFolder(id)));
        EXPECT_TRUE(awaitState(id, "interrupted")) << signal;
    }
    gate.open();
}

TEST(LabBuildHere, AComputerWithoutAGpuBuildsAndIsToldSo)
{
    const HostUnderTest local("local");
    const lab::Outcome outcome = local.build("check: [{run: 'false', gpu: true}]");
    ASSERT_TRUE(exitsWith(outcome, 0));
    EXPECT_TRUE(mentions(jsonStrings(outcome.json()["warnings"]).join(' '), {"no AMD GPU", "skipped"}));
    const lab::Outcome ran = local.run(local.tag(), "id -un");
    EXPECT_EQ(ran.out, "dev\n");
    EXPECT_TRUE(mentions(ran.err, {"no AMD GPU"}));
}

TEST(LabBuildHere, AHostWithoutGitPinsThroughTheBase)
{
    const HostUnderTest radeon("radeon");
    ASSERT_EQ(lab::onHost("radeon", "command -v git || true"), "");
    const QString recipe = radeon.write("r.yaml", "format: 1\nname: r\nbase: debian:12-slim\n" + opsAt("main"));
    EXPECT_TRUE(
        mentions(lab::Desktop::cli({"recipe", "render", recipe, "--host", "radeon"}).out, {lab::commitOf("main")}));
}

} // namespace rockyard
