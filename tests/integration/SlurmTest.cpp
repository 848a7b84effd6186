#include "core/builds/BaseChoice.h"
#include "core/remote/LocalConnection.h"
#include "tests/integration/Runs.h"

namespace rockyard {

/// The login node has no engine and no GPU, so whatever works has run on the compute node.
class LabSlurm : public testing::Test, public RunningHost {
protected:
    LabSlurm() : RunningHost("login") { cli({"host", "edit", "login", "--slurm", "--cpus", "2"}); }

    static void SetUpTestSuite()
    {
        const lab::Desktop desktop;
        addHost("mi300x");
        cli({"host", "add", "login", "login", "--slurm"});
        ASSERT_TRUE(exitsWith(cli({"image", "copy", "debian:12-slim", "--from", "mi300x", "--to", "login"}), 0));
    }

    /// Gives the job's id.
    QString submitEndless(const QStringList& options) const
    {
        const QString lines = "run: ['echo waiting-" + unique + "-$((6*7)); sleep 900']";
        return build(lines, options + QStringList{"--detach"}).json()["id"].toString();
    }

    bool reachesItsStep(const QString& id) const
    {
        return eventually(
            [&] {
                return lab::onHost("login", "sleep 1; cat ~/.local/state/rockyard/jobs/slurm-lab/" + id + "/log")
                    .contains(unique + "-42");
            },
            behindOthers);
    }

    static QString queue() { return lab::onHost("login", "squeue --noheader --format '%j %T'"); }
};

TEST_F(LabSlurm, AShellAtAFailureHasAGrantedGpuItsEditsBecomeAPatchAndArchivesCanBeCompared)
{
    ensureFolder(path("source"));
    write("source/main.c", "oops " + unique + '\n');
    const QString component = "components: {mine: {kind: script, source: ./source, options: {build: "
                              "[mkdir b, cd b, touch half, grep -v oops ../main.c]}}}\nenv: {HSA_XNACK: '1'}";
    const QString id = build(component).json()["id"].toString();
    const auto shell =
        startCli({"job", "shell", id, "--", "sh", "-c",
                  ": <>/dev/kfd && sed -i s/oops/fine/ ../main.c && echo $(id -u) $PWD $(ls); read -r _"});
    EXPECT_TRUE(shell->waitForReadyRead(static_cast<int>(behindOthers.count()) * 1000));
    EXPECT_EQ(shell->readAllStandardOutput(), "0 /src/b half\n") << shell->readAllStandardError().toStdString();
    EXPECT_TRUE(exitsWith(cli({"job", "patch", id}), 0));
    shell->closeWriteChannel();
    lab::finish(*shell);
    EXPECT_TRUE(exitsWith(cli({"job", "retry", id}), 0));
    EXPECT_TRUE(exitsWith(cli({"host", "free", host, "failure:" + id}), 0));

    addHost("mi300x");
    const auto dateOn = [](const QString& name) {
        const QJsonArray images = cli({"image", "list", "--host", name, "--json"}).json().array();
        const auto base =
            std::ranges::find_if(images, [](const QJsonValue& each) { return each["name"] == "debian:12-slim"; });
        return base == images.end() ? name : base->toObject().value("created").toString();
    };
    EXPECT_EQ(dateOn(host), dateOn("mi300x"));
    const lab::Outcome compared = cli({"image", "diff", "debian:12-slim", tag(), "--host", host});
    EXPECT_TRUE(mentions(compared.out.simplified(), {"component mine - content", "added env HSA_XNACK - 1"}))
        << compared.err.toStdString();
}

TEST_F(LabSlurm, ABuildGoesThroughSbatchAndAnyNodeRunsItOnTheGrantedGpus)
{
    const lab::Outcome built = build("launch: {workspace: ~/work/" + unique + "}\nrun: ['echo $((6*7))-" + unique +
                                         " | tee /made']\ncheck: [test -s /made]",
                                     {"--time", "30", "--memory", "4", "--account", "team"});
    ASSERT_TRUE(exitsWith(built, 0));
    EXPECT_TRUE(mentions(built.err, {"runs on node1", "42-" + unique}));
    const QString number = built.json()["slurm"]["id"].toString();
    EXPECT_TRUE(mentions(lab::onHost("login", "scontrol show job " + number),
                         {"TimeLimit=00:30:00", "CPUs/Task=2", "MinMemoryNode=4G", "Account=team"}));
    EXPECT_EQ(cli({"image", "show", tag(), "--host", host, "--json"}).json()["targets"], QJsonArray{"gfx90a"});

    // As on a node that has never seen it.
    lab::onHost(
        "node1",
        "cd /var/tmp/rockyard-2100; XDG_RUNTIME_DIR=$PWD/run CONTAINERS_STORAGE_CONF=$PWD/storage.conf podman rmi " +
            tag());
    const QString blocker = lab::onHost("login", "sbatch --parsable --gres=gpu:1 -o /dev/null --wrap 'sleep 600'");
    ASSERT_TRUE(eventually([] { return queue().contains("wrap RUNNING"); }, behindOthers));
    const QJsonDocument cluster = cli({"cluster", "show", "login", "--json"}).json();
    EXPECT_EQ(cluster["partitions"][0]["gpusFree"], 3);
    EXPECT_EQ(cluster["jobs"][0]["gpus"], 1);
    const QString script = "cat /made; echo $(id -un) $ROCR_VISIBLE_DEVICES/$CUDA_VISIBLE_DEVICES $A; "
                           "touch made ~/kept && head -c0 /dev/kfd /dev/dri/renderD129 >/dev/null && exit 7";
    const lab::Outcome ran = run(tag(), script, {"--gpus", "2", "--env", "A=$b 'c'"});
    EXPECT_EQ(ran.out, "42-" + unique + "\ndev 1,2/ $b 'c'\n") << ran.err.toStdString();
    EXPECT_EQ(ran.status, 7);
    EXPECT_EQ(lab::onHost("login", "stat -c %U work/" + unique + "/made"), "dev");
    EXPECT_TRUE(exitsWith(cli({"cluster", "cancel", "login", blocker}), 0));

    const QString exported = cli({"launch", tag(), "--host", host, "--export", "sbatch"}).out;
    EXPECT_TRUE(mentions(exported, {"#SBATCH --gres=gpu:1"}));
    lab::onHost("login", "cat >job.sh <<'END'\n" + exported + "END\nsbatch -Q -o exported job.sh cat /made");
    EXPECT_TRUE(
        eventually([&] { return lab::onHost("login", "cat exported; true").contains("42-" + unique); }, behindOthers));

    EXPECT_TRUE(exitsWith(cli({"host", "free", "login", tag()}), 0));
    EXPECT_FALSE(
        lab::onHost("login", "ls ~/.local/state/rockyard/images").contains(built.json()["imageId"].toString()));
}

TEST_F(LabSlurm, AMovedBaseIsToldOfBeforeTheBuildAndCanBeKept)
{
    const QString nightly = "127.0.0.1:22250/" + unique + ":nightly";
    const auto buildOnIt = [&](const QStringList& options) {
        return build("check: ['echo on-$DAY']", options, nightly);
    };
    publishBase(nightly, "monday");
    EXPECT_TRUE(mentions(buildOnIt({}).err, {"on-monday"}));
    EXPECT_EQ(buildOnIt({"--dry-run"}).json()["changes"], QJsonArray());
    publishBase(nightly, "tuesday");
    EXPECT_TRUE(mentions(buildOnIt({"--keep-base"}).err, {"on-monday"}));
    const lab::Outcome moved = buildOnIt({});
    EXPECT_TRUE(mentions(moved.err.section("Started job", 0, 0), {nightly + " has moved"}));
    EXPECT_TRUE(mentions(moved.err, {"on-tuesday"}));
}

TEST_F(LabSlurm, TheLoginNodeAsksARegistryWithTheUsersLogin)
{
    const QString name = "127.0.0.1:22251/" + unique;
    const QString login = QString("dev:%1").arg(lab::password);
    const QString digest = lab::onHost(
        "radeon",
        QString("file=$(mktemp) && podman push -q --digestfile $file --creds '%2' debian:12-slim %1 && cat $file")
            .arg(name, login));
    Services services(Folders::fromEnvironment());
    const auto changeSince = [&](const QString& last) {
        return followBase(probeHostOnce(services, host, {}), name,
                          Job{.build = {.lock = {.baseDigest = name + '@' + last}}}, {})
            .change;
    };
    EXPECT_EQ(changeSince("sha256:older"), "");
    const QJsonObject auths{{"127.0.0.1:22251", QJsonObject{{"auth", QString(login.toUtf8().toBase64())}}}};
    lab::onHost(host, "mkdir -p .docker && cat >.docker/config.json <<END\n" +
                          QJsonDocument(QJsonObject{{"auths", auths}}).toJson() + "END");
    EXPECT_EQ(changeSince(digest), "");
    EXPECT_TRUE(mentions(changeSince("sha256:older"), {"has moved"}));
    lab::onHost(host, "rm .docker/config.json");
}

TEST_F(LabSlurm, AShellIsATerminalInTheContainerAndClosingItReleasesTheAllocation)
{
    Channel terminal = std::make_shared<LocalConnection>()->open(Command::program(
        {"/opt/build/bin/rockyard-cli", "launch", "debian:12-slim", "--host", host, "--env", "A=hush-" + unique},
        TerminalSize{97, 31}));
    QByteArray seen;
    const auto shows = [&](const QByteArray& text) {
        return eventually([&] { return (seen += terminal->read({}, Clock::now()).out).contains(text); }, behindOthers);
    };
    ASSERT_TRUE(shows("dev@node1")) << seen.toStdString();
    terminal->write("echo gpu=$ROCR_VISIBLE_DEVICES $TERM $A; sh -c 'echo $((5*5))s; exec sleep 600'\n");
    ASSERT_TRUE(shows("25s")) << seen.toStdString();
    EXPECT_TRUE(mentions(seen, {"gpu=0 xterm-256color hush-" + unique}));
    for (const char* name : {"login", "node1"}) {
        EXPECT_FALSE(lab::onHost(name, "ps -e -ww -o args").contains("hush-" + unique));
    }
    terminal->write("\x03");
    terminal->write("echo $((6*7)) $(stty size)\n");
    ASSERT_TRUE(shows("42 31 97")) << seen.toStdString();
    EXPECT_TRUE(mentions(queue(), {"rockyard-shell-"}));
    terminal.reset();
    EXPECT_TRUE(eventually([] { return !queue().contains("rockyard-shell-"); }));
    EXPECT_TRUE(eventually([] { return lab::onHost("node1", "pgrep conmon; true").isEmpty(); }));
}

TEST_F(LabSlurm, QueuedCancelledTimedOutAndPreemptedEachReadAsWhatTheyAre)
{
    EXPECT_TRUE(mentions(build({}, {"--partition", "nope"}).err, {"Slurm on login refused the job", "nope"}));
    const QString late = submitEndless({});
    const QString cancelled = submitEndless({});
    const QString preempted = submitEndless({"--partition", "spare", "--cpus", "28"});
    const QString queued = submitEndless({"--partition", "spare"});
    ASSERT_TRUE(reachesItsStep(late));
    // Slurm's shortest limit is a minute, and it looks at limits twice a minute.
    lab::onHost("login", "scontrol update EndTime=now+1 JobId=" + show(late)["slurm"]["id"].toString());
    EXPECT_TRUE(eventually([&] { return cli({"job", "show", queued}).out.contains("resources on a node (Resources)"); },
                           behindOthers));
    EXPECT_TRUE(mentions(cli({"job", "start", queued}).err, {"Slurm decides"}));
    EXPECT_EQ(cli({"job", "cancel", queued, "--json"}).json()["state"], "cancelled");

    ASSERT_TRUE(reachesItsStep(preempted));
    ASSERT_TRUE(reachesItsStep(cancelled));
    EXPECT_EQ(cli({"job", "cancel", cancelled, "--json"}).json()["state"], "cancelled");
    lab::onHost("login", "srun --quiet --cpus-per-task 20 true");
    const auto endOf = [](const QString& id) { return cli({"job", "watch", id, "--json"}).json(); };
    EXPECT_TRUE(mentions(endOf(preempted)["diagnosis"]["summary"].toString(), {"pre-empted"}));
    const QJsonDocument timedOut = endOf(late);
    EXPECT_EQ(timedOut["state"], "interrupted");
    EXPECT_TRUE(mentions(timedOut["diagnosis"]["summary"].toString(), {"time limit"}));
    EXPECT_TRUE(eventually([] { return lab::onHost("node1", "pgrep -x -f 'sleep 900'; true").isEmpty(); }));

    // Once Slurm has forgotten a job, its log still tells. A job of another name is one that Slurm doesn't know.
    lab::onHost("login", QString("cd ~/.local/state/rockyard/jobs/slurm-lab && cp -r %1 old-%1 && "
                                 "printf 'slurmAsked 0\\nslurmState RUNNING\\n' >old-%1/slurm")
                             .arg(late));
    EXPECT_EQ(show("old-" + late)["slurm"]["state"], "TIMEOUT");
    EXPECT_TRUE(exitsWith(cli({"job", "remove", "old-" + late}), 0));
}

TEST_F(LabSlurm, ARunOnTwoNodesHasItsRanksAndTheStatusOfTheFirstToFail)
{
    const QString script = R"(echo $(uname -n) $NODE_RANK/$NNODES $GPUS_PER_NODE $ROCR_VISIBLE_DEVICES $MASTER_ADDR $A
        cd $ROCKYARD_OUTPUT; touch rank-$NODE_RANK; [ $NODE_RANK = 0 ] && sleep 600; until [ -e rank-0 ]; do sleep 0.1; done; exit 9)";
    const lab::Outcome ran =
        cli(submitting(script, {"--partition", "pair", "--nodes", "2", "--gpus", "2", "--env", "A=$b", "--json"}));
    ASSERT_TRUE(exitsWith(ran, 9));
    EXPECT_TRUE(mentions(ran.err, {"0: node1 0/2 2 0,1 127.0.0.1 $b\n", "1: node2 1/2 2 0,1 127.0.0.1 $b\n"}));
    EXPECT_EQ(ran.json()[0]["gpus"], (QJsonArray{0, 1}));
    EXPECT_EQ(ran.json()[0]["use"][0]["totalMegabytes"], 2 * 65520);
    EXPECT_EQ(show(ran.json()[0]["id"].toString())["outputs"].toArray().size(), 2);
}

TEST_F(LabSlurm, ARunWaitsInSlurmsQueueCanBeEnteredAndSavesWhenCancelled)
{
    const QStringList ids = detach(savesWhenInterrupted, {"--gpus", "4", "--each", "N=1,2"});
    ASSERT_TRUE(logShows(ids[0], "ready"));
    EXPECT_TRUE(mentions(cli({"job", "show", ids[1]}).out, {"queued", "Queued in Slurm"}));
    EXPECT_EQ(cli({"job", "shell", ids[0], "--", "sh", "-c", "echo $N $ROCR_VISIBLE_DEVICES"}).out, "1 0,1,2,3\n");
    EXPECT_TRUE(mentions(cli({"job", "cancel", ids[0], "--all"}).out, {"2 cancelled"}));
    EXPECT_TRUE(mentions(cli({"job", "logs", ids[0]}).out, {"ready\nsaved\n"}));
}

TEST_F(LabSlurm, ThePortOfAShellOnANodeIsTunnelled)
{
    const auto shell = startCli({"launch", image, "--host", host, "--port", "7421", "--command", servesOnPort7421});
    EXPECT_EQ(fetchThroughTunnel(*shell), "served");
    shell->terminate();
    lab::finish(*shell);
    EXPECT_TRUE(eventually([] { return !queue().contains("rockyard-shell"); }, behindOthers));
}

} // namespace rockyard
