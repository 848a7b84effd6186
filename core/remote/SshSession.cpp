#include "core/remote/SshSession.h"

#include "core/base/LogFilter.h"
#include "core/base/Quoting.h"
#include "core/base/Task.h"
#include "core/remote/KeyFile.h"

#include <fcntl.h>
#include <sys/stat.h>

namespace rockyard {
namespace {

Link linkTo(const SshSettings& settings, const std::shared_ptr<Connection>& jumpHost, const std::stop_token& stop)
{
    if (jumpHost) {
        return jumpHost->tunnel(settings.hostName, settings.port);
    }
    if (settings.proxyCommand.isEmpty()) {
        return Link::byTcp(settings, stop);
    }
    // Only the system's client can pass on the prompts of an ssh inside the command.
    if (settings.proxyCommand.section(' ', 0, 0).section('/', -1) == "ssh") {
        throw NeedsOpenSsh(tr("a proxy command that logs in"));
    }
    // OpenSSH runs it with the user's shell.
    return Link::byCommand(withLoginPath() + R"(SSH_ASKPASS_REQUIRE=never exec "${SHELL:-/bin/sh}" -c )" +
                           shellQuote("exec " + settings.proxyCommand).toUtf8());
}

} // namespace

SshSession::Handle::Handle(int socket) : original(socket), lent(fcntl(socket, F_DUPFD_CLOEXEC, 0)) {}

SshSession::Handle::~Handle()
{
    ssh_disconnect(session);
    ssh_free(session);
    // If libssh closed the copy, its number may be another file's by now.
    struct stat ours{};
    struct stat copy{};
    if (fstat(original, &ours) == 0 && fstat(lent, &copy) == 0 && ours.st_dev == copy.st_dev &&
        ours.st_ino == copy.st_ino) {
        close(lent);
    }
}

SshSession::SshSession(const SshSettings& settings, const KnownHosts& knownHosts,
                       const std::shared_ptr<Connection>& jumpHost, LoginDialogue& dialogue)
    : m_settings(settings), m_link(linkTo(settings, jumpHost, dialogue.stop())), m_handle(m_link.socket.get())
{
    // OpenSSH has read the configuration, so libssh reads no file, and never sees the host's name.
    const bool readConfiguration = false;
    ssh_options_set(handle(), SSH_OPTIONS_PROCESS_CONFIG, &readConfiguration);
    ssh_options_set(handle(), SSH_OPTIONS_KNOWNHOSTS, "/dev/null");
    ssh_options_set(handle(), SSH_OPTIONS_GLOBAL_KNOWNHOSTS, "/dev/null");
    ssh_options_set(handle(), SSH_OPTIONS_HOST, "host");
    ssh_options_set(handle(), SSH_OPTIONS_FD, &m_handle.lent);
    ssh_options_set(handle(), SSH_OPTIONS_USER, qUtf8Printable(settings.user));
    ssh_options_set(handle(), SSH_OPTIONS_HOSTKEYS, qPrintable(knownHosts.preferredAlgorithms().join(',')));
    ssh_options_set(handle(), SSH_OPTIONS_RSA_MIN_SIZE, &settings.leastRsaBits);
    ssh_set_counters(handle(), nullptr, &m_packets);
    ssh_set_blocking(handle(), 0);

    // A proxy command may send its user to a web page first.
    const bool hasHelper = !settings.proxyCommand.isEmpty();
    const auto step = [&, told = !hasHelper]() mutable {
        if (!told && m_link.complaint().contains("https://")) {
            told = true;
            dialogue.ask({LoginQuestion::Kind::Attendance,
                          settings.label,
                          tr("a login in your browser"),
                          {},
                          m_link.complaint()});
            dialogue.tell(LoginQuestion::Kind::Notice, m_link.complaint());
        }
        return ssh_connect(handle());
    };
    if (await(step, SSH_AGAIN, dialogue.stop(), std::chrono::seconds(hasHelper && dialogue.isAttended() ? 120 : 0)) !=
        SSH_OK) {
        throwConnectFailure(jumpHost);
    }
    knownHosts.verify(serverKey(), dialogue);
}

void SshSession::throwConnectFailure(const std::shared_ptr<Connection>& jumpHost) const
{
    const QString said = m_link.complaint();
    const QString reason = plainText(ssh_get_error(handle()));
    if (packetsReceived() > 0) {
        throw NeedsOpenSsh(tr("this key exchange (%1)").arg(reason));
    }
    if (jumpHost && !said.isEmpty()) {
        throw Unreachable(
            tr("%1 can't reach %2 at %3.").arg(jumpHost->hostName(), m_settings.label, m_settings.endpoint()),
            tr("Check the address as the jump host knows it, and that it allows forwarding."), said);
    }
    if (!m_settings.proxyCommand.isEmpty() && said.contains("not found")) {
        throw Error(tr("The ProxyCommand of %1 needs a program that is not on your PATH.").arg(m_settings.label),
                    tr("Install it, or give its full path in your ssh configuration."), said);
    }
    if (said.contains("Permission denied (") || said.contains("Host key verification failed")) {
        throw NeedsOpenSsh(tr("a proxy command that logs in"));
    }
    if (!m_settings.proxyCommand.isEmpty()) {
        throw Unreachable(tr("Can't reach %1 through its ProxyCommand.").arg(m_settings.label),
                          tr("Check that the command works in a terminal."), said);
    }
    throw TurnedAway(
        tr("%1 answered on %2, but no SSH session could be started.").arg(m_settings.label, m_settings.endpoint()),
        tr("Check that this is sshd's port, then try again."), reason);
}

PublicKey SshSession::serverKey() const
{
    ssh_key key = nullptr;
    if (ssh_get_server_publickey(handle(), &key) != SSH_OK) {
        throw Error(tr("%1 sent no usable host key.").arg(m_settings.label), tr("Check its sshd's configuration."));
    }
    return publicHalfOf(KeyHandle(key).get());
}

int SshSession::await(const std::function<int()>& call, int again, const std::stop_token& stop,
                      std::chrono::seconds extraTime) const
{
    const auto limit = std::chrono::seconds(m_settings.connectSeconds) + extraTime;
    const auto deadline = Clock::now() + limit;
    for (const SilentWait wait;;) {
        const int result = call();
        if (result != again) {
            return result;
        }
        wait.check(stop);
        if (packetsReceived() > 0 && ssh_is_connected(handle()) == 0) {
            return SSH_ERROR;
        }
        if (Clock::now() > deadline) {
            throw Unreachable(
                tr("%1 did not answer within %2 s.").arg(m_settings.label).arg(limit.count()),
                tr("Check that sshd is what listens on %1, and the machine's load.").arg(m_settings.endpoint()),
                m_link.complaint());
        }
        waitForTraffic(20);
    }
}

void SshSession::waitForTraffic(int milliseconds, std::vector<pollfd> others) const
{
    const bool writing = (ssh_get_poll_flags(handle()) & SSH_WRITE_PENDING) != 0;
    others.push_back({m_link.socket.get(), static_cast<short>(writing ? POLLIN | POLLOUT : POLLIN), 0});
    poll(others.data(), others.size(), milliseconds);
}

} // namespace rockyard
