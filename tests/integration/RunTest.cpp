#include "core/base/Files.h"
#include "tests/integration/Runs.h"

namespace rockyard {

class LabRun : public testing::TestWithParam<const char*>, public RunningHost {
protected:
    LabRun() : RunningHost(GetParam()) {}
};

INSTANTIATE_TEST_SUITE_P(Engines, LabRun, testing::Values("east", "west"), hostAsName);

TEST_P(LabRun, ItHasItsGpusAHomeThatLastsAndItsSecretAndPassesOnItsStatus)
{
    cli({"secret", "set", unique}, "hf_t0ken.$x\n");
    const QString script =
        R"(echo $(id -un) $HOME "$A" $TOKEN ${ROCR_VISIBLE_DEVICES:-$(ls /dev/dri)}; head -c0 /dev/kfd
        touch ~/cached; echo 42 >$ROCKYARD_OUTPUT/result; echo 'RuntimeError: HIP out of memory' >&2; exit 7)";
    const lab::Outcome ran = cli(submitting(
        script, {"--gpus", "free:2", "--env", "A=$b 'c'", "--env", "B=unprinted", "--secret", "TOKEN=" + unique}));
    ASSERT_TRUE(exitsWith(ran, 7));
    EXPECT_EQ(ran.out, "dev /home/dev $b 'c' *** " + QString(host == "east" ? "renderD128 renderD129" : "0,1") +
                           "\nRuntimeError: HIP out of memory\n");
    EXPECT_TRUE(mentions(ran.err, {"ran out of GPU memory"}));
    const QJsonValue run = cli({"job", "list", "--json"}).json()[0];
    const QString id = run["id"].toString();
    EXPECT_EQ(run["kind"], "run");
    EXPECT_EQ(run["gpus"], (QJsonArray{0, 1}));
    EXPECT_EQ(run["exitStatus"], 7);
    EXPECT_EQ(run["command"][2], script);
    EXPECT_EQ(run["use"][0]["totalMegabytes"], 2 * 65520);
    EXPECT_TRUE(engine("image inspect --format {{.Id}} " + image).endsWith(run["imageId"].toString().right(64)));
    EXPECT_EQ(
        lab::onHost(
            host,
            "grep -r -l -F hf_t0ken ~/.local/state/rockyard ~/rockyard; find /tmp -maxdepth 1 -name 'rockyard-claim*'"),
        "");
    EXPECT_EQ(
        lab::runProgram({"grep", "-r", "-l", "-F", "-e", "hf_t0ken", "-e", "unprinted", "--include=*.db*", path({})})
            .out,
        "");
    EXPECT_EQ(cli(submitting("ls ~/cached", {"--gpus", "none"})).out, "/home/dev/cached\n");

    const lab::Outcome again = cli({"job", "retry", id});
    EXPECT_TRUE(exitsWith(again, 7));
    EXPECT_EQ(again.out, ran.out);

    const HostUnderTest otherComputer(host);
    EXPECT_TRUE(exitsWith(cli({"job", "fetch", id, "--to", path("fetched")}), 0));
    EXPECT_EQ(readTextFile(path("fetched/result")), "42\n");
    EXPECT_TRUE(mentions(cli({"job", "retry", id}).err, {"another computer, and used secrets from there"}));
    const QJsonDocument space = cli({"host", "space", host, "--json"}).json();
    EXPECT_FALSE(QJsonDocument(space["items"].toArray()).toJson().contains(id.toUtf8()));
    EXPECT_TRUE(QJsonDocument(space["work"].toArray()).toJson().contains("run:" + id.toUtf8()));
    EXPECT_TRUE(exitsWith(host == "east" ? cli({"job", "remove", id}) : cli({"host", "free", host, "run:" + id}), 0));
    EXPECT_EQ(lab::onHost(host, "find ~/rockyard/runs -name " + id), "");
}

TEST_P(LabRun, ACancelLetsItSaveAndAKilledJobTakesItsContainerAndItsClaimAlong)
{
    const QString saving = detach(savesWhenInterrupted)[0];
    ASSERT_TRUE(logShows(saving, "ready"));
    EXPECT_EQ(cli({"job", "shell", saving, "--", "sh", "-c", "echo $ROCKYARD_OUTPUT"}).out, "/rockyard/output\n");
    EXPECT_EQ(cli({"job", "cancel", saving, "--json"}).json()["state"], "cancelled");
    EXPECT_EQ(cli({"job", "logs", saving}).out, "ready\nsaved\n");

    const QString killed = detach("echo ready; sleep 600", {"--gpus", "all"})[0];
    const QString next = detach("true")[0];
    ASSERT_TRUE(logShows(killed, "ready"));
    EXPECT_EQ(stateOf(next), "queued");
    lab::onHost(host, QString("kill -s KILL -- -$(cut -d' ' -f1 %1/process)").arg(jobFolder(killed)));
    EXPECT_TRUE(mentions(show(killed)["diagnosis"]["summary"].toString(), {"interrupted"}));
    EXPECT_TRUE(becomes(next, "succeeded"));
    EXPECT_TRUE(eventually([&] { return !engine("ps --format {{.Names}}").contains(killed); }));
}

class LabRuns : public testing::Test, public RunningHost {
protected:
    LabRuns() : RunningHost("east") {}
};

TEST_F(LabRuns, AQueuedRunKeepsTheCodeThatItWasGivenAndNoRunAltersAnothers)
{
    ensureFolder(path("code"));
    write("code/main.sh", "echo first");
    write("code/data", "data\n");
    lab::runProgram({"sh", "-c",
                     "cd \"$0\" && git init -q && git add . && git -c user.name=a -c user.email=a@b commit -q -m a",
                     path("code")});
    const QString blocker = detach(held(), {"--gpus", "all"})[0];
    const QStringList syncing{"--sync", path("code"), "--gpus", "all"};
    const QString script =
        "sh main.sh; cat data; chmod u+w data; echo altered >>data; echo 1 >$ROCKYARD_OUTPUT/steps; ";
    const QString first = detach(script, syncing)[0];
    write("code/main.sh", "echo second");
    const QString second = detach(script + "echo wrote; " + held() + "; echo 2 >>$ROCKYARD_OUTPUT/steps", syncing)[0];
    write("code/main.sh", "echo third");
    EXPECT_EQ(
        lab::onHost(host, "stat -c %i ~/.local/state/rockyard/sources/runs/*/code/data | sort | uniq -c | cut -c7"),
        "2");
    release(blocker);
    ASSERT_TRUE(logShows(second, "wrote"));
    EXPECT_EQ(cli({"job", "logs", first}).out, "first\ndata\n");
    EXPECT_EQ(cli({"job", "logs", second}).out, "second\ndata\nwrote\n");
    EXPECT_EQ(show(first)["code"]["changes"], QJsonArray());
    EXPECT_EQ(show(second)["code"]["changes"], QJsonArray{" M main.sh"});
    EXPECT_EQ(show(second)["code"]["commit"],
              lab::runProgram({"git", "-C", path("code"), "rev-parse", "HEAD"}).out.trimmed());
    EXPECT_TRUE(mentions(cli({"job", "show", first}).out, {"1 file beside its code"}));

    const QStringList fetch{"job", "fetch", second, "--to", path("out")};
    EXPECT_TRUE(exitsWith(cli(fetch), 0));
    release(second);
    ASSERT_TRUE(becomes(second, "succeeded"));
    EXPECT_TRUE(exitsWith(cli(fetch), 0));
    EXPECT_EQ(readTextFile(path("out/steps")), "1\n2\n");
    write("out/steps", "my notes");
    EXPECT_TRUE(mentions(cli(fetch).err, {"--replace"}));
    EXPECT_EQ(readTextFile(path("out/steps")), "my notes");

    EXPECT_EQ(cli({"job", "retry", first}).out, "third\ndata\n");
    EXPECT_EQ(cli({"job", "retry", first, "--same-code"}).out, "first\ndata\n");
    EXPECT_EQ(cli({"job", "shell", first, "--", "sh", "-c", "sh main.sh; cat data $ROCKYARD_OUTPUT/steps"}).out,
              "first\ndata\naltered\n1\n");
    EXPECT_TRUE(mentions(cli({"job", "remove", first}).err, {"after-run-" + first, "nothing was deleted"}));
    cli({"container", "remove", "after-run-" + first, "--host", host});
    cli({"job", "remove", second});
    EXPECT_EQ(lab::onHost(host, "grep -r -l second ~/.local/state/rockyard/sources/runs || true"), "");
}

TEST_F(LabRuns, UsersTakeTurnsALargeRequestIsNotStarvedAndLaunchesSeeTheClaims)
{
    EXPECT_TRUE(mentions(cli(submitting("true", {"--gpus", "free:5"})).err, {"east has 4 GPUs"}));
    cli({"host", "add", "ben", "sudoer@east", "--sudo"});
    const QStringList sweep = detach(held(), {"--gpus", "free:2", "--each", "N=1,2,3,4"});
    ASSERT_TRUE(becomes(sweep[1], "running"));
    EXPECT_TRUE(mentions(cli({"run", image, "--host", host, "--gpus", "free:1", "--", "true"}).err, {"0 free GPUs"}));
    const QString large = detach("true", {"--gpus", "free:4"}, "ben")[0];
    EXPECT_EQ(show(large)["waitingFor"], QJsonArray{"dev"});
    // As a real GPU, it still reads as busy for a moment.
    const auto setBusy = [this](int percent) {
        lab::onHost(host, QString("echo %1 >/sys/class/drm/renderD128/device/gpu_busy_percent").arg(percent));
    };
    setBusy(90);
    release(sweep[0]);
    ASSERT_TRUE(eventually([&] { return hasEnded(sweep[0]); }));
    QThread::sleep(1);
    setBusy(0);
    ASSERT_TRUE(eventually([&] { return show(sweep[3])["waitingFor"] == QJsonArray{"dev", "sudoer"}; }));
    QThread::sleep(1);
    EXPECT_EQ(stateOf(sweep[2]), "queued");
    release(sweep[1]);
    ASSERT_TRUE(becomes(sweep[3], "running"));
    EXPECT_EQ(stateOf(large), "succeeded");
    EXPECT_TRUE(mentions(cli({"job", "cancel", sweep[0], "--all"}).out, {"2 succeeded, 2 cancelled"}));
}

TEST_F(LabRuns, AGpuThatAnotherProgramHasIsWaitedForAndHoldsUpNoSmallerRun)
{
    const QString process = "/sys/class/kfd/kfd/proc/1";
    lab::onHost(host, QString("mkdir %1 && echo 4096 >%1/vram_1001").arg(process));
    const QString large = detach("true", {"--gpus", "free:4"})[0];
    EXPECT_TRUE(mentions(cli({"job", "show", large}).out, {"Waiting for 4 free GPUs on east, behind root"}));
    EXPECT_EQ(cli(submitting("ls /dev/dri")).out, "renderD129\n");
    EXPECT_EQ(cli(submitting("ls /dev/dri", {"--gpus", "0"})).out, "renderD128\n");
    lab::onHost(host, "rm -r " + process);
    EXPECT_TRUE(becomes(large, "succeeded"));
}

TEST_F(LabRuns, TheKernelsOomKillerIsNamedAndAPortIsTunnelled)
{
    const lab::Outcome killed = cli(submitting("perl -e '$a = q(x) x 4e8; $b = $a . 1'", {"--limit", "memory=32m"}));
    EXPECT_TRUE(exitsWith(killed, 137));
    EXPECT_TRUE(mentions(killed.err, {"the kernel's OOM killer ended it"}));

    const QString server = detach(servesOnPort7421, {"--port", "7421"})[0];
    ASSERT_TRUE(logShows(server, "ready"));
    const auto forward = startCli({"job", "forward", server});
    EXPECT_EQ(fetchThroughTunnel(*forward), "served");
    forward->terminate();
    EXPECT_TRUE(exitsWith(lab::finish(*forward), 0));
}

TEST_F(LabRuns, OnTwoHostsAllStartOrNoneAndTheFirstFailureStopsTheOther)
{
    addHost("west");
    image = "lab/team:" + unique;
    lab::onHost(host, "printf 'FROM debian:12-slim\\nENV MADE=east\\n' | docker build -q -t " + image + " -");
    const QString script =
        "echo $MADE $NODE_RANK/$NNODES $GPUS_PER_NODE $MASTER_ADDR $GLOO_SOCKET_IFNAME $NCCL_IB_GID_INDEX; "
        "touch $ROCKYARD_OUTPUT/made; [ $NODE_RANK = 1 ] && sleep 2 && exit 9; sleep 600";
    const lab::Outcome ran = cli(submitting(script, {}, "east,west"));
    EXPECT_TRUE(exitsWith(ran, 9));
    EXPECT_TRUE(
        mentions(ran.out, {"[east] east 0/2 1 10.97.0.1 fabric 3\n", "[west] east 1/2 1 10.97.0.1 fabric 3\n"}));
    EXPECT_TRUE(mentions(ran.err, {"on west: failed with status 9", "fall back to TCP"}));
    EXPECT_TRUE(mentions(cli({"job", "list", "--json"}).out, {"since its part on west had failed"}));

    detach(held(), {"--gpus", "free:3"}, "west");
    const qsizetype known = cli({"job", "list", "--json"}).json().array().size();
    const lab::Outcome refused = cli(submitting("true", {"--gpus", "free:2"}, "east,west"));
    EXPECT_TRUE(mentions(refused.err, {"west has too few free GPUs: 1", "none was started"}));
    EXPECT_EQ(cli({"job", "list", "--json"}).json().array().size(), known);
    EXPECT_EQ(lab::onHost(host, "find /tmp -maxdepth 1 -name 'rockyard-claim*'"), "");
}

TEST_F(LabRuns, TheNetworkTestFindsTheRouteAndWhatWouldMakeTrainingSlow)
{
    addHost("west");
    const lab::Outcome tested = cli({"network", "test", image, "--host", "west,east", "--json"});
    ASSERT_TRUE(exitsWith(tested, 1));
    EXPECT_EQ(tested.json()[1]["address"], "10.97.0.1");
    EXPECT_EQ(tested.json()[0]["gidIndex"], 3);
    EXPECT_TRUE(mentions(tested.out, {"it reaches east at 10.97.0.1", "does not see bnxt_re0", "has no libibverbs",
                                      "NIC firmware (231.0.153.0 against 231.0.162.0)"}));

    // Both now have only addresses in common that are each one's own.
    const auto setFabric = [](const QString& state) {
        lab::runProgram({"ssh", "-F", qEnvironmentVariable("ROCKYARD_SSH_CONFIG"), "toor@west",
                         "/sbin/ip link set fabric " + state});
    };
    setFabric("down");
    const QString apart = cli(submitting("true", {}, "east,west")).err;
    setFabric("up");
    EXPECT_TRUE(mentions(apart, {"west does not reach east at any of its IPv4 addresses", "172.17.0.1"}));
}

} // namespace rockyard
