#include "core/base/Quoting.h"
#include "core/base/Task.h"
#include "core/inventory/Inventory.h"
#include "tests/gtest/Matchers.h"
#include "tests/support/Sshd.h"

#include <QFile>
#include <QRandomGenerator>

namespace rockyard {

/// The parameter is a login: `local`, or a user whose shell greets first; toor is root. The rest go by other routes.
class LabTransport : public testing::TestWithParam<const char*>, public lab::Desktop {
protected:
    std::shared_ptr<Connection> connection()
    {
        const QString login = GetParam();
        Host remote{.name = "h", .address = "bare", .user = login.section('_', 0, 0)};
        remote.jump = login.contains("jump") ? "mi210" : "";
        if (login.contains("openssh")) {
            configureSsh(QString("Host %1\n AddressFamily inet\nHost *").arg(remote.jump.isEmpty() ? "bare" : "mi210"));
        }
        return m_services.connections.to(login == "local" ? Host{"local"} : remote, {});
    }

    static QByteArray readUntil(const Channel& channel, const QByteArray& wanted)
    {
        QByteArray seen;
        const auto deadline = Clock::now() + std::chrono::minutes(1);
        while (!seen.contains(wanted) && Clock::now() < deadline) {
            seen += channel->read({}, deadline).out;
        }
        return seen;
    }

private:
    Services m_services{Folders::fromEnvironment()};
};

INSTANTIATE_TEST_SUITE_P(Logins, LabTransport,
                         testing::Values("local", "dev", "fish", "tcsh", "zsh", "toor", "dev_jump", "dev_openssh",
                                         "tcsh_openssh", "dev_openssh_jump"),
                         hostAsName);

TEST_P(LabTransport, ArgumentsOutputAndStatusArriveExactly)
{
    const QString awkward = "it's \"!x\" \\n $HOME `id` %s\né" + QString(300'000, '*');
    const CommandResult result = connection()->run({R"(printf %s "$1"; printf oops >&2; exit 7)", {awkward}}, {});
    EXPECT_EQ(result.out, awkward.toUtf8());
    EXPECT_EQ(result.err, "oops");
    EXPECT_EQ(result.status, 7);
}

TEST_P(LabTransport, MegabytesOfBinaryInputComeBackWhole)
{
    std::vector<quint32> words(2'000'000);
    QRandomGenerator(3).generate(words.begin(), words.end());
    const QByteArray sent(reinterpret_cast<const char*>(words.data()), std::ssize(words) * 4);
    const Channel channel = connection()->open({"cat"});
    channel->write(sent);
    channel->closeInput();
    QByteArray received;
    for (Output output; !output.status; received += output.out) {
        output = channel->read({});
    }
    EXPECT_TRUE(received == sent);
}

TEST_P(LabTransport, MoreCommandsThanSshdAllowsWaitTheirTurn)
{
    std::vector<int> numbers(25);
    std::iota(numbers.begin(), numbers.end(), 0);
    const auto shared = connection();
    const auto echo = [&](int number) {
        return shared->run({R"(sleep 0.2; echo "$1")", {QString::number(number)}}, {}).out.trimmed().toInt();
    };
    EXPECT_EQ(mapConcurrently(numbers, echo), numbers);
}

TEST_P(LabTransport, ATerminalHasItsSizeAndFollowsResizing)
{
    // A new size is not ordered with the input: OpenSSH passes it on by a signal. So the command waits for it.
    const QString script = R"sh(stty size; while [ "$(stty size)" = "30 100" ]; do sleep 0.1; done; stty size)sh";
    const Channel channel = connection()->open({script, {}, TerminalSize{100, 30}});
    // A slow ssh may echo the first input before it has made its own terminal raw.
    const QByteArray first = readUntil(channel, "100\r");
    EXPECT_TRUE((connection()->loginMethod().usedOpenSsh ? first.trimmed() : first).startsWith("30 100"))
        << first.toStdString();
    channel->resize({60, 20});
    EXPECT_TRUE(mentions(readUntil(channel, "20 60"), {"20 60"}));
}

TEST_P(LabTransport, WhatIsTypedBeforeATerminalOpensReachesItsCommand)
{
    const Channel channel = connection()->open({R"(read -r line; echo "got $line.")", {}, TerminalSize()});
    channel->write("early\n");
    EXPECT_TRUE(mentions(readUntil(channel, "."), {"got early."}));
}

TEST_P(LabTransport, DroppingAChannelEndsASilentCommand)
{
    Channel channel = connection()->open({"echo $$; exec sleep 600"});
    const QString pid = readUntil(channel, "\n").trimmed();
    const auto lives = [&] {
        return connection()->run(Command::program({"test", "-d", "/proc/" + pid}), {}).status == 0;
    };
    ASSERT_TRUE(lives());
    channel.reset();
    EXPECT_TRUE(eventually([&] { return !lives(); }));
}

TEST(LabTransportFault, QuittingRightAfterAWriteStillEndsTheCommand)
{
    const lab::Desktop desktop;
    for (int round = 0; round < 20; ++round) {
        Services services(Folders::fromEnvironment());
        const Channel channel =
            services.connections.to({.name = "h", .address = "bare"}, {})->open({"echo up; exec sleep 765432"});
        channel->read({});
        channel->write("x");
        channel->closeInput();
        QThread::usleep(round * 10UL);
    }
    EXPECT_TRUE(eventually([] { return lab::onHost("bare", "pgrep -f '^sleep 765432' || true").isEmpty(); }));
}

TEST(LabTransportFault, AFrozenHostIsNoticedHoldsUpNoOtherAndIsReconnected)
{
    const lab::Desktop desktop;
    desktop.configureSsh("Host mi210\n AddressFamily inet\nHost *");
    Services services(Folders::fromEnvironment());
    const auto run = [&](const QString& name, const QString& script) {
        return services.connections.to({name, name}, {})->run({script}, {}).out.trimmed();
    };
    std::map<QString, QString> sessions;
    std::vector<std::future<QString>> losses;
    for (const QString name : {"bare", "mi210"}) {
        sessions[name] = run(name, "echo $PPID");
        lab::onHost(name, "kill -STOP " + sessions[name]);
        losses.push_back(std::async(std::launch::async, [&run, name] { return errorOf([&] { run(name, "true"); }); }));
    }
    EXPECT_EQ(run("radeon", "echo meanwhile"), "meanwhile");
    for (auto& loss : losses) {
        EXPECT_TRUE(mentions(loss.get(), {"connection to", "was lost"}));
    }
    for (const auto& [name, process] : sessions) {
        lab::onHost(name, "kill -KILL " + process);
        EXPECT_EQ(run(name, "echo back"), "back");
    }
}

TEST(LabTransportFault, ALongTransferOutlivesChangesOfKeys)
{
    const lab::Desktop desktop;
    const lab::Sshd server(desktop, "RekeyLimit 1M");
    desktop.configureSsh(server.block("renewing"));
    Services services(Folders::fromEnvironment());
    const auto connection = services.connections.to({"h", "renewing"}, {});
    const QByteArray sent(20'000'000, 'x');
    const Channel channel = connection->open({"wc -c"});
    channel->write(sent);
    channel->closeInput();
    EXPECT_EQ(channel->read({}).out.trimmed().toLongLong(), sent.size());
    const Channel download = connection->open({"head -c 20000000 /dev/zero"});
    qsizetype received = 0;
    for (Output output; !output.status; received += output.out.size()) {
        output = download->read({});
    }
    EXPECT_EQ(received, sent.size());
    EXPECT_FALSE(connection->loginMethod().usedOpenSsh);
}

TEST(LabTransportFault, CtrlCEndsALoginThatHangs)
{
    const lab::Desktop desktop;
    const lab::Sshd server(desktop, "ForceCommand touch " + shellQuote(desktop.path("hangs")) + "; exec sleep 600");
    desktop.configureSsh(server.block("stuck"));
    Services services(Folders::fromEnvironment());
    const Channel channel = services.connections.to({"h", "stuck"}, {})->open({"true", {}, TerminalSize()});
    ASSERT_TRUE(eventually([&] { return QFile::exists(desktop.path("hangs")); }));
    channel->write("\x03");
    EXPECT_TRUE(eventually([&] { return channel->hasEnded(); }));
}

TEST(LabTransportFault, TheSystemsSshWaitsForASessionAndEndsWithItsOwner)
{
    const lab::Desktop desktop;
    const lab::Sshd server(desktop, "MaxSessions 2");
    desktop.configureSsh("AddressFamily inet\n" + server.block("narrow"));
    {
        Services services(Folders::fromEnvironment());
        const auto connection = services.connections.to({"h", "narrow"}, {});
        const std::vector<QByteArray> words{"a", "b", "c", "d", "e", "f"};
        EXPECT_EQ(mapConcurrently(words,
                                  [&](const QByteArray& word) {
                                      return connection->run({R"(sleep 0.2; printf %s "$1")", {word}}, {}).out;
                                  }),
                  words);
    }
    const auto masterRuns = [] { return lab::runProgram({"pgrep", "-f", "^ssh -N .* narrow"}).status == 0; };
    EXPECT_TRUE(eventually([&] { return !masterRuns(); }));
    lab::Desktop::addHost("narrow");
    const auto cli = lab::Desktop::startCli({"run", "debian:12-slim", "--host", "narrow", "--", "cat"});
    ASSERT_TRUE(eventually(masterRuns));
    cli->kill();
    cli->waitForFinished();
    EXPECT_TRUE(eventually([&] { return !masterRuns(); }));
}

} // namespace rockyard
