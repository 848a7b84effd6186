#include "core/base/Quoting.h"
#include "tests/integration/Builds.h"

#include <QCoreApplication>
#include <QRegularExpression>

namespace rockyard {
namespace {

QJsonValue stepOf(const QJsonDocument& job, const QString& title)
{
    for (const QJsonValueRef step : job["steps"].toArray()) {
        if (step.toObject()["title"] == title) {
            return step;
        }
    }
    return {};
}

/// How far "line 1.", "line 2." and so on go. Negative if one is missing, repeated or out of place.
int countedLines(QString log)
{
    // A newer BuildKit sums a failure up with the step's last lines.
    log.remove(QRegularExpression(R"(^[\d.]+ line .*\n)", QRegularExpression::MultilineOption));
    int count = 0;
    for (const QRegularExpressionMatch& line : QRegularExpression(R"(line (\d+)\.\n)").globalMatch(log)) {
        if (line.captured(1).toInt() != ++count) {
            return -count;
        }
    }
    return count;
}

QString scriptComponent(const QString& name, const QString& commands)
{
    return QString("  %1:\n    kind: script\n    env: {MAX_JOBS: '4'}\n    options:\n      build: |\n        %2\n")
        .arg(name, commands);
}

} // namespace

class LabJobOnBuilder : public testing::TestWithParam<const char*>, public HostUnderTest {
protected:
    LabJobOnBuilder() : HostUnderTest(GetParam()) {}
};

INSTANTIATE_TEST_SUITE_P(Builders, LabJobOnBuilder, testing::Values("mi300x", "mi210", "radeon"), hostAsName);

TEST_P(LabJobOnBuilder, AKilledCompilerIsFoundUnderItsOutputAndRetriedWithFewerJobsFromTheCache)
{
    const QString greedy = R"(if [ $MAX_JOBS -gt 2 ]; then sh -c 'kill -KILL $$' || failed=1; fi; )"
                           R"(for n in $(seq 1 2 999); do echo "line $n."; echo "line $((n + 1))." >&2; done; )"
                           R"(seq -f 'line %.0f.' 1001 200000; exit ${failed-0})";
    const lab::Outcome first = build("components:\n" + scriptComponent("calm", "echo " + unique) +
                                         scriptComponent("greedy", "sleep 1; : " + unique + "; " + greedy),
                                     {}, unsharedBase("debian:12-slim"));
    const QJsonDocument failed = first.json();
    ASSERT_TRUE(mentions(failed["diagnosis"]["summary"].toString(), {"Compiling greedy failed", "lack of memory"}));
    EXPECT_EQ(failed["diagnosis"]["component"], "greedy");
    EXPECT_EQ(failed["diagnosis"]["jobs"], 2);
    EXPECT_EQ(stepOf(failed, "Compiling greedy")["state"], "failed");
    EXPECT_GE(stepOf(failed, "Compiling greedy")["seconds"].toDouble(), 0.9);
    EXPECT_EQ(countedLines(first.err.section("==> [failed] Build failed", 0, 0)), 200'000);

    const lab::Outcome second = cli({"job", "retry", failed["id"].toString(), "--json"});
    ASSERT_TRUE(exitsWith(second, 0));
    EXPECT_TRUE(mentions(second.err, {"Compiling greedy with 2 jobs"}));
    EXPECT_EQ(stepOf(second.json(), "Adding Rockyard's helpers")["state"], "cached");
    // Podman takes stages in any order, and BuildKit side by side.
    EXPECT_TRUE(stepOf(failed, "Compiling calm")["state"] == "done"
                    ? stepOf(second.json(), "Compiling calm")["state"] == "cached"
                    : host != "mi210");
    EXPECT_GT(second.json()["imageBytes"].toInteger(), 50'000'000);
}

TEST_P(LabJobOnBuilder, AMistypedBaseStartsNoJobAndAPullShowsItsProgress)
{
    const QString base = "127.0.0.1:22250/" + unique;
    engine(QString("import - %1:1 <$(cd $(mktemp -d) && head -c 40000000 /dev/urandom >noise && tar -cf a.tar noise && "
                   "realpath a.tar)")
               .arg(base));
    engine(QString("push %1:1 2>&1").arg(base));
    engine(QString("rmi %1:1").arg(base));
    const lab::Outcome typo = build("", {}, base + ":2");
    EXPECT_TRUE(exitsWith(typo, 1));
    EXPECT_TRUE(mentions(typo.json()["error"]["summary"].toString(), {base + ":2", "the registry has no such image"}));

    // On a busy machine, the check before the job may be too late to stop its own pull.
    QJsonValue step;
    for (int tries = 0; tries < 5 && step.isNull(); ++tries) {
        engine(QString("rmi %1:1 2>&1 || true").arg(base));
        step = stepOf(build("", {}, base + ":1").json(), "Pulling the base " + base + ":1");
    }
    EXPECT_EQ(step["state"], "done");
    EXPECT_TRUE(mentions(step["progress"].toString(), {"1 of 1 layers"}));
}

class LabJob : public testing::Test, public HostUnderTest {
protected:
    LabJob() : HostUnderTest("mi300x") {}

    static QJsonDocument show(const QString& id) { return cli({"job", "show", id, "--json"}).json(); }
    static bool awaitLog(const QString& id, const QString& text) { return logShows(id, text); }
};

TEST_F(LabJob, AClippedRunStepStaysLiveKeepsItsSecretAndEndsDespiteAServerItLeftRunning)
{
    const Gate gate;
    ASSERT_TRUE(exitsWith(cli({"secret", "set", "token"}, "hush-hush"), 0));
    const QString lines =
        QString("secrets: [token]\nrun: ['seq 400000; cat /run/secrets/token; echo; until %1; do sleep 0.2; done; "
                "printf last-$((6*7)); sleep 600 &']")
            .arg(gate.isOpen());
    const QString id = build(lines, {"--detach"}, "lab/python:12").json()["id"].toString();
    EXPECT_TRUE(awaitLog(id, " 400000\n"));
    gate.open();
    const lab::Outcome watched = cli({"job", "watch", id});
    EXPECT_TRUE(exitsWith(watched, 0));
    EXPECT_TRUE(mentions(watched.err, {"BuildKit would clip", " ***\n", " last-42\n"}));
    EXPECT_FALSE(watched.err.contains("hush-hush") || watched.err.contains("output clipped"));
    EXPECT_EQ(engine("image inspect --format '{{.Config.Shell}}' " + tag()), "[/bin/sh -c]");
}

TEST_F(LabJob, ACancelInAFloodRepeatsAndSkipsNoLine)
{
    const QString step = "n=0; while :; do seq -f 'line %.0f.' $((n + 1)) $((n += 20000)); sleep 0.1; done # " + unique;
    const QString id = build("run:\n  - |\n    " + step, {"--detach"}).json()["id"].toString();
    ASSERT_TRUE(awaitLog(id, "line 100000.\n"));
    EXPECT_EQ(cli({"job", "cancel", id, "--json"}).json()["state"], "cancelled");
    EXPECT_GT(countedLines(cli({"job", "logs", id}).out), 100'000);
}

TEST_F(LabJob, BuildsThatCompileTakeTurnsAlsoBetweenUsers)
{
    const Gate gate;
    cli({"host", "add", "colleague", "sudoer@mi300x", "--sudo"});
    const auto start = [&](const QString& where, const QString& commands) {
        const QString recipe =
            write("r.yaml", QString("format: 1\nname: %1\nbase: lab/python:12\ncomponents:\n").arg(unique) +
                                scriptComponent("tool", commands + " # " + unique));
        return cli({"build", recipe, "--host", where, "--detach"}).out.trimmed();
    };
    const QString first = start(host, QString("until %1; do sleep 0.2; done").arg(gate.isOpen()));
    ASSERT_TRUE(awaitLog(first, "==> [build] Building"));
    QStringList queued;
    for (const char* commands : {"echo one", "echo two", "echo three"}) {
        queued << start("colleague", commands);
        ASSERT_TRUE(
            eventually([&] { return jsonStrings(show(queued.last())["waitingFor"]).contains("dev"); }, behindOthers));
    }
    EXPECT_EQ(jsonStrings(show(queued[2])["waitingFor"]).count("sudoer"), 2);
    EXPECT_EQ(cli({"job", "cancel", queued[1], "--json"}).json()["state"], "cancelled");
    cli({"job", "start", queued[2]});
    EXPECT_EQ(cli({"job", "watch", queued[2], "--json"}).json()["image"], "rockyard/" + unique + ":sudoer");
    EXPECT_EQ(stepOf(show(queued[0]), "Waiting for other builds")["state"], "running");

    // As after a reboot: the process id is alive again, but belongs to another boot.
    lab::onHost(host, QString("cd %1; kill -s KILL -- -$(cut -d' ' -f1 process); "
                              "echo 1 $(cut -d' ' -f22 /proc/1/stat) another-boot >process")
                          .arg(jobFolder(first)));
    EXPECT_EQ(show(first)["state"], "interrupted");
    EXPECT_EQ(cli({"job", "watch", queued[0], "--json"}).json()["state"], "succeeded");
    gate.open();
    const QJsonDocument retried = cli({"job", "retry", first, "--json"}).json();
    EXPECT_EQ(retried["image"], tag());
    EXPECT_EQ(stepOf(retried, "Adding Rockyard's helpers")["state"], "cached");
}

TEST_F(LabJob, ABuildOffTheHostsNetworkIsOfferedThatNetwork)
{
    cli({"host", "edit", host, "--network", "engine"});
    const QJsonDocument failed =
        build(QString("run: ['git ls-remote %1 %2']").arg(lab::opsRepository, unique), {}, "lab/python:12").json();
    EXPECT_EQ(failed["diagnosis"]["fix"], "hostNetwork");
    EXPECT_TRUE(exitsWith(cli({"job", "retry", failed["id"].toString()}), 0));
}

TEST_F(LabJob, ATerminalGetsTheStepsAndNotTheLog)
{
    const QString recipe = write(
        "r.yaml", QString("format: 1\nname: r\nbase: debian:12-slim\nrun: ['seq 1000; sleep 2 # %1']").arg(unique));
    const QString command =
        shellJoin({QCoreApplication::applicationDirPath() + "/../bin/rockyard-cli", "build", recipe, "--host", host});
    const QString shown = lab::runProgram({"script", "-q", "-c", command, "/dev/null"}).out;
    EXPECT_TRUE(shown.contains(QRegularExpression(R"(running +\d+ s  The recipe's run step 1)")))
        << shown.toStdString();
    EXPECT_EQ(shown.count(QRegularExpression(R"(done +\d+ s  The recipe's run step 1)")), 1);
    EXPECT_FALSE(shown.contains(" 500\r\n"));
}

TEST_F(LabJob, AJobWhoseRecordIsDamagedOrMissingIsNotForgotten)
{
    const QString folder = "/tmp/" + unique;
    cli({"host", "edit", host, "--job-folder", folder});
    const QString id = build("run: ['true']").json()["id"].toString();
    lab::onHost(host, QString("echo '{' >%1/%2/job.json").arg(folder, id));
    EXPECT_TRUE(mentions(cli({"job", "list"}).out, {id}));
    EXPECT_EQ(cli({"job", "show", id}).status, 0);
    lab::onHost(host, "rm -r " + folder);
    EXPECT_TRUE(mentions(cli({"job", "list"}).out, {id}));
    EXPECT_EQ(cli({"job", "lock", id}).json()["recipe"], unique);
    EXPECT_TRUE(exitsWith(cli({"job", "remove", id}), 0));
    EXPECT_FALSE(cli({"job", "list"}).out.contains(id));
}

TEST_F(LabJob, TheNewestRequestHasTheNameWhicheverEndsLast)
{
    const Gate gate;
    const QString older =
        build(QString("run: ['until %1; do sleep 0.2; done']").arg(gate.isOpen()), {"--detach"}, "lab/python:12")
            .json()["id"]
            .toString();
    const QJsonDocument newer = build("run: ['true']").json();
    EXPECT_TRUE(
        mentions(cli({"host", "free", host, "build-cache"}).err, {"A build is running", "nothing was deleted"}));
    gate.open();
    const QJsonDocument late = cli({"job", "watch", older, "--json"}).json();
    EXPECT_EQ(late["state"], "succeeded");
    EXPECT_EQ(late["image"], "rockyard/job:" + older);
    EXPECT_EQ(newer["imageId"], engine("image inspect --format {{.Id}} " + tag()));
}

TEST_F(LabJob, ADatabaseThatCannotBeWrittenHidesNoBuild)
{
    QFile::setPermissions(path("rockyard.db"), QFile::ReadOwner);
    const lab::Outcome built = build("run: ['true']");
    EXPECT_TRUE(exitsWith(built, 0));
    EXPECT_EQ(built.json()["image"], tag());
}

TEST(LabJobWithBridge, ARetryKeepsTheEnginesNetwork)
{
    const HostUnderTest lab("nvidia");
    const QString step = "run: ['! git ls-remote %1 >/dev/null 2>&1 && echo apart-$((6*7)); exit 1']";
    const QString id =
        lab.build(step.arg(lab::opsRepository), {"--network", "engine"}, "lab/python:12").json()["id"].toString();
    EXPECT_TRUE(mentions(lab::Desktop::cli({"job", "retry", id}).err, {"apart-42"}));
}

TEST_F(LabJob, OldLogsAreCleanedAlsoOnAnotherDiskAndOnlyPickedThingsAreFreed)
{
    const QString folder = "/tmp/" + unique + " jobs";
    cli({"host", "edit", host, "--job-folder", folder, "--keep-days", "30"});
    const auto buildAs = [&](const QString& name) {
        return build(QString("run: ['echo %1 >/%2']").arg(unique, name), {"--tag", unique + '/' + name})
            .json()["id"]
            .toString();
    };
    const QString old = buildAs("old");
    const QString kept = buildAs("kept");
    lab::onHost(
        host, QString("touch -d '31 days ago' '%1/%2/log'; touch -d '29 days ago' '%1/%3/log'").arg(folder, old, kept));
    const QString last = buildAs("used");
    EXPECT_EQ(cli({"job", "logs", old}).out, "This log was deleted 30 days after its job.\n");
    EXPECT_TRUE(mentions(cli({"job", "logs", kept}).out, {"Build succeeded"}));
    EXPECT_EQ(lab::onHost(host, QString("cd '%1/%2' && ls job.json lock.json").arg(folder, old)),
              "job.json\nlock.json");

    engine(QString("create --name %1 %1/used").arg(unique));
    const QString listed = cli({"host", "space", host}).out;
    EXPECT_TRUE(listed.contains(
        QRegularExpression(unique + "/kept:latest +[\\d.]+ K?B +\\d+ MB +\\d+ min +The latest image that you built")));
    EXPECT_FALSE(listed.contains(unique + "/used"));
    EXPECT_TRUE(mentions(cli({"host", "free", host, unique + "/old:latest", unique + "/used:latest"}).err,
                         {"nothing was deleted"}));
    EXPECT_TRUE(exitsWith(cli({"host", "free", host, unique + "/old:latest"}), 0));
    EXPECT_EQ(engine(QString("images --format '{{.Repository}}' '%1/*' | sort").arg(unique)),
              QString("%1/kept\n%1/used").arg(unique));
    EXPECT_TRUE(exitsWith(cli({"job", "remove", kept}), 0));
    EXPECT_EQ(lab::onHost(host, QString("ls '%1'").arg(folder)), old + '\n' + last);
    engine("rm " + unique);
}

} // namespace rockyard
