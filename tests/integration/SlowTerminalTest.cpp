#include "core/base/Quoting.h"
#include "core/launch/Shells.h"
#include "tests/gtest/Matchers.h"
#include "tests/support/Sshd.h"

#include <QFile>

namespace rockyard {

/// tmux discards what sshd has yet to read from a terminal. This host's sshd lags whenever a terminal opens and
/// whenever tmux is asked for a session, as one on a busy host does now and then.
class LabTransportLag : public testing::TestWithParam<const char*>, public lab::Desktop {
protected:
    LabTransportLag()
    {
        // The kernel holds 4,096 bytes for the reader, where a flush doesn't reach them.
        const QString lag = R"(kill -STOP $SSHD; { sleep 0.5; kill -CONT $SSHD; } & printf %5000s '' >/dev/tty)";
        const QString tmux = write("tmux", QString(R"(#!/bin/sh
            case $* in *has-session* | *start-server*) %1 ;; esac
            exec /usr/bin/tmux "$@")")
                                               .arg(lag));
        QFile::setPermissions(tmux, QFile::ReadOwner | QFile::ExeOwner);
        write("login", QString(R"(export SSHD=$1 PATH=%1:$PATH; [ ! -t 0 ] || { %2; }; eval "$SSH_ORIGINAL_COMMAND")")
                           .arg(shellQuote(path({})), lag));
        configureSsh(m_server.block("slow") + (QString(GetParam()) == "openssh" ? "AddressFamily inet\n" : ""));
        host.connection = m_services.connections.to({"h", "slow"}, {});
    }

    static bool shows(const Channel& channel, const QByteArray& wanted)
    {
        QByteArray seen;
        return eventually([&] { return (seen += channel->read({}, Clock::now()).out).contains(wanted); });
    }

private:
    const lab::Sshd m_server{*this, "ForceCommand exec sh " + shellQuote(path("login")) + " $PPID"};
    Services m_services{Folders::fromEnvironment()};

protected:
    HostSession host;
};

INSTANTIATE_TEST_SUITE_P(Clients, LabTransportLag, testing::Values("libssh", "openssh"), hostAsName);

TEST_P(LabTransportLag, ACommandThatFlushesItsTerminalIsStillSeen)
{
    const QStringList words{"/usr/bin/tmux", "-S", path("socket"), "-f/dev/null", "new", "echo inside; read -r _"};
    const Channel channel = openShell(host, {.command = words, .terminal = TerminalSize()});
    ASSERT_TRUE(shows(channel, "inside"));
    channel->write("\n");
    EXPECT_TRUE(eventually([&] { return channel->hasEnded(); }));
}

TEST_P(LabTransportLag, AKeptShellIsKnownAsKeptAndThenAsResumed)
{
    const KeptShell shell;
    const ShellRequest request{.command = {"sh", "-c", "echo inside; read -r line; echo \"got $line.\"; cat"}};
    const KeptShell::Attached first = shell.attach(host, request, {});
    EXPECT_EQ(first.start, KeptShell::Start::Kept);
    ASSERT_TRUE(shows(first.channel, "inside"));

    const KeptShell::Attached second = shell.attach(host, request, {});
    EXPECT_EQ(second.start, KeptShell::Start::Resumed);
    second.channel->write("mine\n");
    EXPECT_TRUE(shows(second.channel, "got mine."));
    shell.close(*host.connection, {});
}

} // namespace rockyard
