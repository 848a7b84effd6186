#include "tests/integration/Launches.h"

#include <csignal>

namespace rockyard {

/// On Docker and on rootless Podman.
class LabLaunch : public testing::TestWithParam<const char*>, public LaunchingHost {
protected:
    LabLaunch() : LaunchingHost(GetParam()) {}

    QString allDevices() const
    {
        return host == "radeon" ? "kfd renderD128 renderD129 " : "kfd renderD128 renderD136 ";
    }
};

INSTANTIATE_TEST_SUITE_P(Engines, LabLaunch, testing::Values("mi300x", "radeon"), hostAsName);

TEST_P(LabLaunch, RunsAsTheUserWithTheDevicesOpen)
{
    EXPECT_EQ(run(slimImage, R"(id -u; id -un; touch "$HOME/cache" && echo home)").out, "2100\ndev\nhome\n");
    EXPECT_EQ(run(slimImage, listOpenDevices).out, allDevices());
    EXPECT_EQ(run(slimImage, listOpenDevices, {"--gpus", "none"}).out, "");
    const QString second =
        run(slimImage, QString(listOpenDevices) + "; echo $ROCR_VISIBLE_DEVICES", {"--gpus", "1"}).out;
    EXPECT_EQ(second, host == "radeon" ? allDevices() + "1\n" : "kfd renderD136 \n");
}

TEST_P(LabLaunch, TheUsualAdviceWouldNotOpenTheDevices)
{
    const QString user = host == "radeon" ? "--userns=keep-id" : "--user 2100";
    EXPECT_EQ(
        engine(QString("run --rm %1 --device /dev/kfd --group-add video %2 sh -c 'head -c0 /dev/kfd || echo closed'")
                   .arg(user, slimImage)),
        "closed");
}

TEST_P(LabLaunch, RunPassesOnArgumentsInputAndStatus)
{
    const lab::Outcome outcome =
        cli({"run", slimImage, "--host", host, "--", "sh", "-c", R"(cat; printf '%s|' "$@"; echo oops >&2; exit 42)",
             unique, "--json", "--", "$HOME 'x'", ""},
            "input\n");
    EXPECT_EQ(outcome.out, "input\n--json|--|$HOME 'x'||");
    EXPECT_TRUE(mentions(outcome.err, {"oops"}));
    EXPECT_EQ(outcome.status, 42);
    EXPECT_FALSE(engine("ps -a --no-trunc").contains(unique));
}

TEST_P(LabLaunch, ThePrintedCommandWorksByItself)
{
    const QStringList words = jsonStrings(run(slimImage, listOpenDevices, {"--print", "--json"}).json().array());
    EXPECT_EQ(words.value(1), "run");
    EXPECT_EQ(words.value(words.size() - 1), listOpenDevices);
    EXPECT_EQ(lab::onHost(host, run(slimImage, listOpenDevices, {"--print"}).out), allDevices().trimmed());
}

TEST_P(LabLaunch, InterruptingRunRemovesItsContainer)
{
    const auto program =
        startCli({"run", slimImage, "--host", host, "--", "sh", "-c", "trap '' TERM; echo up; sleep 600", unique});
    ASSERT_TRUE(program->waitForReadyRead(120'000));
    kill(static_cast<pid_t>(program->processId()), SIGINT);
    EXPECT_TRUE(exitsWith(lab::finish(*program), 130));
    EXPECT_TRUE(eventually([this] { return !engine("ps -a --no-trunc").contains(unique); }));
}

TEST_P(LabLaunch, ARunIsListedAsTheUsersAndEndsWithItsProgram)
{
    const auto program = startCli(
        {"run", slimImage, "--host", host, "--gpus", "1", "--", "sh", "-c", "echo up; exec sleep 600", unique});
    ASSERT_TRUE(program->waitForReadyRead(120'000));
    const QJsonArray ours = cli({"container", "list", "--host", host, "--json"}).json().array();
    EXPECT_TRUE(std::ranges::any_of(ours, [](const QJsonValue& each) {
        return each["name"].toString().startsWith("rockyard-run-") && each["gpus"] == QJsonArray{1};
    }));
    program->kill();
    program->waitForFinished();
    EXPECT_TRUE(eventually([this] { return !engine("ps -a --no-trunc").contains(unique); }));
}

TEST_P(LabLaunch, AStopLetsProgramsSaveAndARemovalWaitsToBeForced)
{
    ASSERT_TRUE(exitsWith(launch(slimImage, {"--gpus", "none"}), 0));
    const QString trainer =
        QString("trap 'sleep 5; echo saved >~/%1; exit' INT TERM; echo up; while :; do sleep 1; done").arg(unique);
    const auto training = startCli({"shell", unique, "--host", host, "--", "bash", "-c", trainer});
    ASSERT_TRUE(training->waitForReadyRead(120'000));
    EXPECT_TRUE(mentions(container("remove").err, {"is still running 'bash'", "--force"}));
    EXPECT_TRUE(exitsWith(container("stop"), 0));
    lab::finish(*training);
    EXPECT_EQ(shell("cat ~/" + unique).out, "saved\n");
    EXPECT_TRUE(exitsWith(container("remove"), 0));
}

TEST_P(LabLaunch, ALaunchedContainerLastsAndIsTheUsers)
{
    const QString workspace = "/home/dev/work, " + unique;
    const lab::Outcome built = build(QString("launch: {workspace: '~/work, %1', debug: true}").arg(unique));
    ASSERT_TRUE(exitsWith(built, 0));
    EXPECT_EQ(cli({"image", "show", tag(), "--host", host, "--json"}).json()["lock"]["recipe"], unique);
    ASSERT_TRUE(exitsWith(cli({"job", "remove", built.json()["id"].toString()}), 0));
    const lab::Outcome first = launch(tag());
    ASSERT_TRUE(exitsWith(first, 0));
    EXPECT_EQ(first.err, "");
    EXPECT_EQ(shell("id -un; pwd; getent passwd dev | cut -d: -f6; touch made ~/kept").out,
              "dev\n" + workspace + "\n/home/dev\n");
    EXPECT_EQ(lab::onHost(host, QString("stat -c %U '%1/made'").arg(workspace)), "dev");
    EXPECT_EQ(shell("id -u", {"--root"}).out, "0\n");

    const auto interrupted = startCli({"shell", unique, "--host", host, "--", "sh", "-c", "echo $$; exec sleep 600"});
    ASSERT_TRUE(interrupted->waitForReadyRead(120'000));
    const QString pid = interrupted->readAll().trimmed();
    kill(static_cast<pid_t>(interrupted->processId()), SIGINT);
    EXPECT_TRUE(exitsWith(lab::finish(*interrupted), 130));
    EXPECT_TRUE(eventually([&] { return shell("test -d /proc/" + pid).status == 1; }));

    EXPECT_TRUE(exitsWith(container("stop"), 0));
    EXPECT_EQ(cli({"launch", tag(), "--host", host, "--detach"}).out.trimmed(), unique);
    EXPECT_EQ(shell(QString("test -e ~/kept && ") + listOpenDevices).out, allDevices());
    EXPECT_TRUE(mentions(launch(tag(), {"--gpus", "none"}).err, {"exists already"}));
    EXPECT_TRUE(exitsWith(container("remove"), 0));
    EXPECT_FALSE(engine("ps -a").contains(unique));
}

TEST_P(LabLaunch, AForeignImageGetsNoMountAndItsEntrypointNoSay)
{
    const QString dockerfile = QString(R"(FROM %1
ENTRYPOINT ["false"]
LABEL org.rockyard.launch='{"workspace":"~"}')")
                                   .arg(slimImage);
    engine(QString("build -q -t %1 - <<'END'\n%2\nEND").arg(unique, dockerfile));
    EXPECT_EQ(run(unique, "test -e /home/dev/.ssh || echo unseen").out, "unseen\n");
    // The command that the sheet offers to copy.
    lab::onHost(host, cli({"launch", unique, "--host", host, "--name", unique, "--print"}).out);
    ASSERT_TRUE(exitsWith(launch(unique), 0));
    EXPECT_EQ(shell(QString("id -un; touch made && test ! -e .ssh && ") + listOpenDevices).out, "dev\n" + allDevices());
}

TEST_P(LabLaunch, AnEntrypointRunsWhereItIsWantedAfterASetupThatRunsOnce)
{
    engine(QString("build -q -t %1 - <<'END'\nFROM %2\nWORKDIR /usr\nENTRYPOINT [\"echo\", \"entered\"]\nEND")
               .arg(unique, slimImage));
    const QStringList start{"--entrypoint",  "--workdir",
                            "image",         "--limit",
                            "stack=4194304", "--host-network",
                            "--setup",       "echo set up >>/tmp/log",
                            "--command",     "$PWD $(ulimit -s) $(cat /tmp/log)"};
    EXPECT_EQ(cli(QStringList{"run", unique, "--host", host} + start).out, "entered /usr 4096 set up\n");
    ASSERT_TRUE(exitsWith(launch(unique, start), 0));
    EXPECT_TRUE(eventually([&] { return container("logs").out.contains("entered /usr 4096 set up\n"); }));
    EXPECT_EQ(cli(QStringList{"launch", unique, "--host", host} + start, "echo shell\n").out,
              "entered /usr 4096 set up\nshell\n");
}

TEST_P(LabLaunch, WhatCannotBeLaunchedLeavesNothingBehind)
{
    EXPECT_TRUE(mentions(launch("none:1").err, {"none:1 is not on", " pull "}));
    EXPECT_TRUE(mentions(launch(slimImage, {"--mount", "/typo"}).err, {"There is no /typo on " + host}));
    EXPECT_TRUE(mentions(launch(slimImage, {"--mount", "/root:/data"}).err, {"may not read /root"}));
    EXPECT_TRUE(mentions(launch(slimImage, {"--workspace", "/usr/share"}).err, {"can't work in /usr/share"}));
    EXPECT_FALSE(engine("ps -a").contains(unique));
}

} // namespace rockyard
