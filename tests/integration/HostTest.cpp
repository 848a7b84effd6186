#include "tests/integration/Logins.h"

namespace rockyard {

class LabHost : public LoginFixture {
protected:
    /// The fixes by their ids. The disk is this machine's, so its checks are left out.
    static std::map<QString, QString> fixesOf(const QStringList& destination)
    {
        std::map<QString, QString> fixes;
        for (const auto& issue : probe(destination).json()[0]["health"].toArray()) {
            if (const QString id = issue.toObject()["id"].toString(); !id.startsWith("low-")) {
                fixes[id] = issue.toObject()["fix"].toString();
            }
        }
        return fixes;
    }
};

TEST_F(LabHost, ListsLocalAndWhatWasAdded)
{
    cli({"host", "add", "a", "me@127.0.0.1:2222", "--tag", "x", "--tag", "y z"});
    cli({"host", "add", "--tag", "x", "b", "mi210"});
    const QJsonDocument hosts = cli({"host", "list", "--json"}).json();
    EXPECT_EQ(hosts[0]["name"], "local");
    EXPECT_EQ(hosts[1]["address"], "127.0.0.1");
    EXPECT_EQ(hosts[1]["port"], 2222);
    EXPECT_EQ(hosts[1]["user"], "me");
    EXPECT_EQ(jsonStrings(hosts[1]["tags"]), (QStringList{"x", "y z"}));
    EXPECT_EQ(hosts[2]["port"], 22202);
    EXPECT_EQ(hosts[2]["user"], "dev");

    configureSsh("Nonsense yes");
    EXPECT_EQ(cli({"host", "list", "--json"}).json()[2]["address"], "mi210");
    expectRefusal({"mi210"}, {"can't read its configuration"});
}

TEST_F(LabHost, ProbeShowsGpusEngineAndDisk)
{
    for (const char* name : {"mi210", "mi300x", "radeon"}) {
        addHost(name);
    }
    const lab::Outcome outcome = cli({"host", "probe", "--all", "--json"});
    ASSERT_TRUE(exitsWith(outcome, 0));
    const QJsonDocument hosts = outcome.json();
    EXPECT_EQ(hosts[0]["gpus"], QJsonArray());
    EXPECT_EQ(hosts[1]["engine"]["builder"], "legacy builder");
    EXPECT_EQ(hosts[1]["gpus"][2]["pci"], "0000:03:00.0");
    EXPECT_EQ(hosts[2]["engine"]["builder"], "BuildKit");
    const QJsonObject second{{"index", 1},
                             {"vendor", "amd"},
                             {"name", "Instinct MI300X"},
                             {"target", "gfx942"},
                             {"pci", "0000:27:00.0"},
                             {"device", "/dev/dri/renderD136"},
                             {"memoryBytes", 206'141'652'992LL},
                             {"computeUnits", 304}};
    for (const QString& key : second.keys()) {
        EXPECT_EQ(hosts[2]["gpus"][1][key], second[key]);
    }
    EXPECT_EQ(hosts[3]["engine"]["rootless"], true);
    // Other tests fill the same disk meanwhile.
    const double freeBytes = lab::onHost("radeon", "df -B1 --output=avail . | tail -n 1").toDouble();
    EXPECT_NEAR(hosts[3]["engine"]["freeBytes"].toDouble(), freeBytes, 3e9);
    EXPECT_TRUE(mentions(readTextFile(path("rockyard-cli.log")), {"Logged in to radeon"}));
}

TEST_F(LabHost, LiveUseNamesWhoHasAGpuAndTheFilterCountsTheFreeOnes)
{
    addHost("mi210");
    addHost("mi300x");
    const QJsonDocument hosts = cli({"host", "probe", "mi210", "mi300x", "--json"}).json();
    const QJsonValue use = hosts[0]["gpus"][1]["use"];
    EXPECT_EQ(use["busyPercent"], 87);
    EXPECT_EQ(use["celsius"], 71);
    EXPECT_EQ(use["watts"], 262);
    EXPECT_EQ(use["processes"][0]["user"], "outsider");
    EXPECT_EQ(use["processes"][0]["command"], "sleep");
    EXPECT_EQ(hosts[0]["gpus"][0]["use"]["free"], true);
    EXPECT_EQ(hosts[1]["system"]["rdma"][0]["rate"], "400 Gb/s");
    const auto matching = [](const QString& filter) {
        return cli({"host", "probe", "--all", "--json", "--filter", filter}).json().array().size();
    };
    EXPECT_EQ(matching("hosts with 3 free gfx90a"), 1);
    EXPECT_EQ(matching("4 free gfx90a"), 0);
}

TEST_F(LabHost, AProcessInAContainerIsShownWithItsName)
{
    const QString pid =
        lab::onHost("mi210", "docker run -d --network host --name trainer debian:12-slim sleep 600 >/dev/null\n"
                             "docker inspect -f '{{.State.Pid}}' trainer");
    const QString folder = "/sys/class/kfd/kfd/proc/" + pid;
    lab::onHost("mi210", QString("mkdir %1; echo 1024 >%1/vram_1002; echo 0 >%1/vram_1001").arg(folder));
    const QJsonValue gpus = probe({"mi210"}).json()[0]["gpus"];
    lab::onHost("mi210", "rm -r " + folder + "; docker rm -f trainer");
    EXPECT_EQ(gpus[1]["use"]["processes"][1]["container"], "trainer");
    EXPECT_EQ(gpus[0]["use"]["processes"], QJsonArray());
}

TEST_F(LabHost, AClosedPortAndARefusedKeySayWhatToDo)
{
    expectRefusal({"127.0.0.1:1"}, {"nothing listens on 127.0.0.1 port 1", "Check the port"});
    expectRefusal({"mi210", "--key", lab::file("refused-key")}, {"refused the key", "authorized_keys", "reservation"});
    expectRefusal({"nobody-here@mi210"}, {"refused the key", "nobody-here"});
}

TEST_F(LabHost, APortThatIsNotSshIsNamed)
{
    configureSsh("ConnectTimeout 1");
    expectRefusal({"127.0.0.1:22280"}, {"127.0.0.1 port 22280", "sshd"});
}

TEST_F(LabHost, AMissingOrClosedEngineSaysWhatToDo)
{
    EXPECT_TRUE(mentions(probe({"outsider@mi210"}).err, {"may not use Docker", "usermod -aG docker"}));
    EXPECT_TRUE(mentions(probe({"mi210", "--engine", "podman"}).err, {"set to use podman"}));
    EXPECT_EQ(probe({"bare"}).json()[0]["ok"], true);
    const lab::Outcome build = cli({"build", "hip-starter", "--host", "h"});
    EXPECT_TRUE(exitsWith(build, 1));
    EXPECT_TRUE(mentions(build.err, {"neither Docker nor Podman", "apt install podman"}));
}

TEST_F(LabHost, HealthChecksComeWithAFix)
{
    using Fixes = std::map<QString, QString>;
    EXPECT_EQ(fixesOf({"radeon"}), Fixes());
    EXPECT_EQ(fixesOf({"outsider@mi210"}), (Fixes{{"engine", "sudo usermod -aG docker outsider"},
                                                  {"device-group", "sudo usermod -aG render outsider"}}));
    EXPECT_TRUE(
        mentions(fixesOf({"outsider@mi210", "--sudo"})["engine"], {"outsider ALL=(root) NOPASSWD: /usr/bin/docker"}));
    EXPECT_TRUE(fixesOf({"radeon", "--reserved-until", "2020-01-01"}).contains("reservation"));
}

TEST_F(LabHost, AnEngineOnThePathOfTheUsersProfileIsFound)
{
    EXPECT_EQ(probe({"zsh@bare"}).json()[0]["engine"]["name"], "podman");
}

TEST_F(LabHost, AnEngineBehindSudoBuildsCancelsAndRuns)
{
    EXPECT_EQ(probe({"sudoer@mi300x"}).json()[0]["engine"], QJsonValue());
    EXPECT_TRUE(exitsWith(cli({"host", "edit", "h", "--sudo", "--reserved-until", "2020-01-01"}), 0));
    const QString head = "format: 1\nname: rooted\nbase: debian:12-slim\n";
    const lab::Outcome build =
        cli({"build", write("quick.yaml", head + "run: [touch /made]\ncheck: [test -e /made]"), "--host", "h"});
    EXPECT_TRUE(exitsWith(build, 0));
    EXPECT_TRUE(mentions(build.err, {"reservation of h ended"}));
    EXPECT_TRUE(exitsWith(cli({"launch", "rockyard/rooted:sudoer", "--host", "h", "--name", "rooted", "--detach"}), 0));
    EXPECT_EQ(cli({"shell", "rooted", "--host", "h", "--", "sh", "-c", ": <>/dev/kfd && id -un"}).out, "sudoer\n");
    EXPECT_TRUE(exitsWith(cli({"container", "remove", "rooted", "--host", "h"}), 0));

    const QString id =
        cli({"build", write("slow.yaml", head + "run: [sleep 654321]"), "--host", "h", "--detach"}).out.trimmed();
    const auto stepRuns = [] { return !lab::onHost("mi300x", "pgrep -f '^sleep 654321' || true").isEmpty(); };
    ASSERT_TRUE(eventually(stepRuns, behindOthers));
    EXPECT_EQ(cli({"job", "cancel", id, "--json"}).json()["state"], "cancelled");
    EXPECT_TRUE(eventually([&] { return !stepRuns(); }));
}

TEST_F(LabHost, ImportAndExportWorkFromTheCommandLine)
{
    const QString file = write("inventory", "Name;IP;Port\ngood;127.0.0.1;22204\nbad;127.0.0.1;ssh\n");
    EXPECT_EQ(cli({"host", "import", file, "--dry-run", "--json"}).json()[0]["action"], "add");
    EXPECT_EQ(cli({"host", "list", "--json"}).json().array().size(), 1);
    const lab::Outcome first = cli({"host", "import", file});
    EXPECT_TRUE(exitsWith(first, 1));
    EXPECT_TRUE(mentions(first.err, {"line 3: 'ssh' is not a port"}));
    EXPECT_TRUE(exitsWith(cli({"host", "edit", "good", "--name", "better", "--note", "=1+1", "--tag", "a"}), 0));
    EXPECT_EQ(cli({"host", "import", file, "--json"}).json()[0]["action"], "known");
    EXPECT_TRUE(mentions(cli({"host", "export"}).out, {"better,127.0.0.1,22204,,,,,,a,'=1+1,"}));
    EXPECT_TRUE(exitsWith(cli({"host", "probe", "better"}), 0));
}

TEST_F(LabHost, ManyProgramsWriteAtOnceAndLoseNothing)
{
    addHost("bare");
    std::vector<std::unique_ptr<QProcess>> writers;
    writers.reserve(12);
    for (int number = 0; number < 12; ++number) {
        writers.push_back(startCli(
            {"host", "import",
             write(QString("list%1").arg(number), QString("name,address,tags\nbare,bare,t%1\nn%1,n%1,").arg(number))}));
    }
    for (const auto& writer : writers) {
        EXPECT_TRUE(exitsWith(lab::finish(*writer), 0));
    }
    const QJsonDocument hosts = cli({"host", "list", "--json"}).json();
    EXPECT_EQ(hosts.array().size(), 14);
    EXPECT_EQ(hosts[1]["tags"].toArray().size(), 12);
}

TEST_F(LabHost, AKillOrAFullDiskInTheMiddleOfAWriteLosesNothingStored)
{
    // In a namespace with a disk of 1 MB. Each import is stored whole or not at all.
    const QString script =
        R"sh(mkdir disk && mount -t tmpfs -o size=1m none disk && export ROCKYARD_HOME=$PWD/disk || exit
        cli=/opt/build/bin/rockyard-cli
        count() { $cli host export | tail -n +2 | wc -l; }
        $cli host add kept dev@127.0.0.1:1 >/dev/null
        for round in $(seq 12); do
            timeout -s KILL "0.$(printf %02d $((round * 2)))" $cli host import /dev/stdin >/dev/null 2>&1 <<END
r$round-[001-200]
END
            [ $(($(count) % 200)) -eq 1 ] || echo "round $round left $(count) hosts"
        done 2>/dev/null
        before=$(count)
        cat /dev/zero >disk/filler 2>/dev/null
        echo 'late-[001-500]' | $cli host import /dev/stdin 2>&1 | grep -o 'free disk space'
        rm disk/filler
        [ "$(count)" -eq "$before" ] && ls disk | grep -c damaged)sh";
    const lab::Outcome outcome =
        lab::runProgram({"unshare", "-U", "-r", "-m", "sh", "-c", R"(cd "$0";)" + script, path({})});
    EXPECT_EQ(outcome.out, "free disk space\n0\n") << outcome.err.toStdString();
}

TEST_F(LabHost, WrongUsageExitsWithTwo)
{
    for (const char* line : {"", "hots", "host", "host probe", "host probe a --all", "host add a b --engine lxc",
                             "build hip-starter", "recipe render hip-starter",
                             "recipe render hip-starter --host a --target gfx942", "run image --host local"}) {
        const lab::Outcome outcome = cli(QString(line).split(' ', Qt::SkipEmptyParts));
        EXPECT_TRUE(exitsWith(outcome, 2)) << line;
        EXPECT_EQ(outcome.out, "");
        EXPECT_TRUE(mentions(outcome.err, {"--help"}));
    }
    EXPECT_TRUE(mentions(cli({"run", "image", "--host", "local", "ls", "-l"}).err, {"Put -- before"}));
    EXPECT_TRUE(exitsWith(cli({"job", "logs", "--help"}), 0));
    EXPECT_TRUE(mentions(cli({"host", "probe", "locl"}).err, {"Did you mean 'local'?"}));
}

} // namespace rockyard
