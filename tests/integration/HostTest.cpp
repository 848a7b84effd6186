#include "core/base/Files.h"
#include "tests/gtest/Matchers.h"

namespace rockyard {

class LabHost : public testing::Test, public lab::Desktop {
protected:
    /// Adds the host h and probes it.
    static lab::Outcome probe(const QStringList& destination)
    {
        cli({"host", "remove", "h"});
        EXPECT_TRUE(exitsWith(cli(QStringList{"host", "add", "h"} + destination), 0));
        return cli({"host", "probe", "h", "--json"});
    }

    static void expectRefusal(const QStringList& destination, const QStringList& message)
    {
        const lab::Outcome outcome = probe(destination);
        EXPECT_TRUE(exitsWith(outcome, 1));
        EXPECT_EQ(outcome.json()[0]["ok"], false);
        EXPECT_TRUE(mentions(outcome.json()[0]["error"].toString(), message));
        EXPECT_TRUE(mentions(outcome.err, message));
    }

    static QString knownKeyOf(const QString& port)
    {
        return readTextFile(lab::file("known_hosts")).section(port + ' ', 1).section('\n', 0, 0).trimmed();
    }

    bool openSshConnects(const QString& alias) const
    {
        return lab::runProgram({"ssh", "-F", path("ssh_config"), "-o", "BatchMode=yes", alias, "true"}).status == 0;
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
    EXPECT_EQ(hosts[2]["gpus"][1], second);
    EXPECT_EQ(hosts[3]["engine"]["rootless"], true);
    // Other tests fill the same disk meanwhile.
    const double freeBytes = lab::onHost("radeon", "df -B1 --output=avail . | tail -n 1").toDouble();
    EXPECT_NEAR(hosts[3]["engine"]["freeBytes"].toDouble(), freeBytes, 3e9);
    EXPECT_TRUE(mentions(readTextFile(path("rockyard-cli.log")), {"Logged in to radeon"}));
}

TEST_F(LabHost, AClosedPortAndARefusedKeySayWhatToDo)
{
    expectRefusal({"127.0.0.1:1"}, {"nothing listens on 127.0.0.1 port 1", "Check the port"});
    expectRefusal({"mi210", "--key", lab::file("refused-key")}, {"refused the key", "authorized_keys"});
    expectRefusal({"nobody-here@mi210"}, {"refused the key", "nobody-here"});
    QString manyKeys;
    for (int number = 0; number < 7; ++number) {
        manyKeys += QString("IdentityFile \"%1\"\n")
                        .arg(write(QString("key%1").arg(number), readTextFile(lab::file("refused-key"))));
    }
    configureSsh(manyKeys);
    expectRefusal({"mi210"}, {"no more tries", "Choose the right key"});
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

TEST_F(LabHost, AnUnknownKeyIsTrustedOnlyByItsFingerprint)
{
    const QString fingerprint =
        lab::runProgram({"ssh-keygen", "-l", "-f", "-"}, knownKeyOf("22204").toUtf8()).out.section(' ', 1, 1);
    write("known_hosts", "# no line end");
    configureSsh("HashKnownHosts yes");
    expectRefusal({"bare"}, {fingerprint, "host trust h"});
    EXPECT_TRUE(exitsWith(cli({"host", "trust", "h", "SHA256:other"}), 1));
    EXPECT_FALSE(openSshConnects("bare"));
    EXPECT_TRUE(exitsWith(cli({"host", "trust", "h", fingerprint}), 0));
    EXPECT_TRUE(exitsWith(cli({"host", "probe", "h"}), 0));
    EXPECT_TRUE(openSshConnects("bare"));
    EXPECT_TRUE(mentions(readTextFile(path("known_hosts")), {"\n|1|"}));
}

TEST_F(LabHost, HostKeysGetTheVerdictThatOpenSshGives)
{
    const QString name = "[127.0.0.1]:22204 ";
    const QString right = name + knownKeyOf("22204");
    const QString otherType = lab::runProgram({"ssh-keyscan", "-t", "ecdsa", "-p", "22204", "127.0.0.1"}).out;
    struct Case {
        QString knownHosts;
        QString strict;
        QString refusal;
    };
    const QString configuration = readTextFile(path("ssh_config"));
    for (const Case& each : std::vector<Case>{{right + "\r\n", "yes", ""},
                                              {otherType, "yes", ""},
                                              {name + knownKeyOf("22201") + '\n' + right, "yes", ""},
                                              {"", "accept-new", ""},
                                              {"", "yes", "StrictHostKeyChecking"},
                                              {name + knownKeyOf("22201"), "accept-new", "ssh-keygen -R"},
                                              {right + "\n@revoked * " + knownKeyOf("22204"), "ask", "revoked"}}) {
        SCOPED_TRACE((each.knownHosts + each.strict).toStdString());
        write("ssh_config", "StrictHostKeyChecking " + each.strict + '\n' + configuration);
        write("known_hosts", each.knownHosts);
        const lab::Outcome outcome = probe({"bare"});
        EXPECT_TRUE(exitsWith(outcome, each.refusal.isEmpty() ? 0 : 1));
        EXPECT_TRUE(mentions(outcome.err, {each.refusal}));
        write("known_hosts", each.knownHosts);
        EXPECT_EQ(openSshConnects("bare"), each.refusal.isEmpty());
    }
}

TEST_F(LabHost, APassphraseIsKeptInTheKeychainAndNowhereElse)
{
    const QString key = write("key", readTextFile(lab::file("locked-key")));
    expectRefusal({"bare", "--key", key}, {"needs its passphrase", "host unlock h"});
    EXPECT_TRUE(mentions(cli({"host", "unlock", "h"}, "wrong\n").err, {"does not open"}));

    const QByteArray bus = qgetenv("DBUS_SESSION_BUS_ADDRESS");
    qputenv("DBUS_SESSION_BUS_ADDRESS", "unix:path=/nonexistent");
    EXPECT_TRUE(mentions(cli({"host", "unlock", "h"}, lab::passphrase).err, {"No keychain", "ssh-add"}));
    qputenv("DBUS_SESSION_BUS_ADDRESS", bus);

    EXPECT_TRUE(exitsWith(cli({"host", "unlock", "h"}, lab::passphrase), 0));
    EXPECT_TRUE(exitsWith(cli({"host", "probe", "h"}), 0));
    EXPECT_TRUE(exitsWith(lab::runProgram({"grep", "-r", lab::passphrase, path({})}), 1));
}

TEST_F(LabHost, TheAgentsKeyServes)
{
    QProcess agent;
    agent.start("ssh-agent", {"-D", "-a", path("agent")});
    const auto stopAgent = qScopeGuard([&agent] {
        agent.terminate();
        agent.waitForFinished();
    });
    ASSERT_TRUE(eventually([this] {
        return lab::runProgram({"env", "SSH_AUTH_SOCK=" + path("agent"), "ssh-add", lab::file("key")}).status == 0;
    }));
    write("ssh_config",
          QString("IdentityAgent \"%1\"\nUserKnownHostsFile %2\n").arg(path("agent"), lab::file("known_hosts")));
    EXPECT_TRUE(exitsWith(probe({"127.0.0.1:22204"}), 0));
}

TEST_F(LabHost, AnAliasMayLeadThroughJumpHosts)
{
    configureSsh("Host gpu_1\n HostName 127.0.0.1\n Port 22201\n ProxyJump bare,mi210\nHost cut-off\n ProxyJump "
                 "127.0.0.1:1\nHost *");
    EXPECT_EQ(probe({"gpu_1"}).json()[0]["gpus"][0]["target"], "gfx942");
    expectRefusal({"cut-off"}, {"jump host"});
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
