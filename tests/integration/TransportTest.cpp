#include "core/base/Task.h"
#include "core/hosts/Inventory.h"
#include "tests/gtest/Matchers.h"

#include <QRandomGenerator>

namespace rockyard {

/// The parameter is a login: `local`, or a user whose shell greets first.
class LabTransport : public testing::TestWithParam<const char*>, public lab::Desktop {
protected:
    std::shared_ptr<Connection> connection()
    {
        const Host remote{.name = "h", .address = "bare", .user = GetParam()};
        return m_services.connections.to(remote.user == "local" ? Host{"local"} : remote, {});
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

INSTANTIATE_TEST_SUITE_P(Logins, LabTransport, testing::Values("local", "dev", "fish", "tcsh"), hostAsName);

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
    const Channel channel = connection()->open({"stty size; read -r _; stty size", {}, TerminalSize{100, 30}});
    EXPECT_EQ(readUntil(channel, "\n"), "30 100\r\n");
    channel->resize({60, 20});
    channel->write("\r");
    EXPECT_TRUE(mentions(readUntil(channel, "20 60"), {"20 60"}));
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

TEST(LabTransportFault, AFrozenHostIsNoticedAndReconnected)
{
    const lab::Desktop desktop;
    Services services(Folders::fromEnvironment());
    const Host host{.name = "h", .address = "bare"};
    const QString sshd = services.connections.to(host, {})->run({"echo $PPID"}, {}).out.trimmed();
    lab::onHost("bare", "kill -STOP " + sshd);
    EXPECT_TRUE(
        mentions(errorOf([&] { services.connections.to(host, {})->run({"true"}, {}); }), {"connection to h was lost"}));
    lab::onHost("bare", "kill -KILL " + sshd);
    EXPECT_EQ(services.connections.to(host, {})->run({"echo back"}, {}).out, "back\n");
}

} // namespace rockyard
