#include "core/remote/SshSession.h"

#include "core/base/LogFilter.h"

#include <QScopeGuard>

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>

namespace rockyard {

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

SshSession::SshSession(const SshSettings& settings, const std::stop_token& stop)
    : m_settings(settings), m_knownHosts(settings, stop), m_socket(settings, stop), m_handle(m_socket.descriptor())
{
    // OpenSSH has read the configuration, so libssh reads no file, and never sees the host's name.
    const bool readConfiguration = false;
    ssh_options_set(handle(), SSH_OPTIONS_PROCESS_CONFIG, &readConfiguration);
    ssh_options_set(handle(), SSH_OPTIONS_KNOWNHOSTS, "/dev/null");
    ssh_options_set(handle(), SSH_OPTIONS_GLOBAL_KNOWNHOSTS, "/dev/null");
    ssh_options_set(handle(), SSH_OPTIONS_HOST, "host");
    ssh_options_set(handle(), SSH_OPTIONS_FD, &m_handle.lent);
    ssh_options_set(handle(), SSH_OPTIONS_USER, qUtf8Printable(settings.user));
    ssh_options_set(handle(), SSH_OPTIONS_HOSTKEYS, qPrintable(m_knownHosts.preferredAlgorithms().join(',')));
    if (!settings.agentSocket.isEmpty()) {
        ssh_options_set(handle(), SSH_OPTIONS_IDENTITY_AGENT,
                        qUtf8Printable(QString(settings.agentSocket).replace('%', "%%")));
    }
    ssh_set_counters(handle(), nullptr, &m_packets);
    ssh_set_blocking(handle(), 0);

    if (await([this] { return ssh_connect(handle()); }, SSH_AGAIN, stop) != SSH_OK) {
        if (!settings.proxyCommand.isEmpty()) {
            throw Unreachable(QString("Can't reach %1 through its jump host or proxy command.").arg(settings.label),
                              "Check that 'ssh' reaches the jump host without asking anything.",
                              m_socket.proxyComplaint());
        }
        throw Unreachable(
            QString("%1 answered on %2, but no SSH session came of it.").arg(settings.label, settings.endpoint()),
            "Check that this is sshd's port, then try again.", plainText(ssh_get_error(handle())));
    }
    m_knownHosts.verify(serverKey());
}

HostKey SshSession::serverKey() const
{
    ssh_key key = nullptr;
    char* base64 = nullptr;
    const auto release = qScopeGuard([&] {
        ssh_string_free_char(base64);
        ssh_key_free(key);
    });
    if (ssh_get_server_publickey(handle(), &key) != SSH_OK || ssh_pki_export_pubkey_base64(key, &base64) != SSH_OK) {
        throw Error(QString("%1 sent no usable host key.").arg(m_settings.label), "Check its sshd's configuration.");
    }
    return {ssh_key_type_to_char(ssh_key_type(key)), base64};
}

int SshSession::await(const std::function<int()>& call, int again, const std::stop_token& stop) const
{
    const auto deadline = Clock::now() + std::chrono::seconds(m_settings.connectSeconds);
    for (;;) {
        const int result = call();
        if (result != again) {
            return result;
        }
        throwIfStopped(stop);
        if (packetsReceived() > 0 && ssh_is_connected(handle()) == 0) {
            return SSH_ERROR;
        }
        if (Clock::now() > deadline) {
            throw Unreachable(
                QString("%1 did not answer within %2 s.").arg(m_settings.label).arg(m_settings.connectSeconds),
                QString("Check that sshd is what listens on %1, and the machine's load.").arg(m_settings.endpoint()),
                m_socket.proxyComplaint());
        }
        waitForTraffic(20);
    }
}

void SshSession::waitForTraffic(int milliseconds, int otherDescriptor) const
{
    const bool writing = (ssh_get_poll_flags(handle()) & SSH_WRITE_PENDING) != 0;
    std::array<pollfd, 2> watched{{{m_socket.descriptor(), static_cast<short>(writing ? POLLIN | POLLOUT : POLLIN), 0},
                                   {otherDescriptor, POLLIN, 0}}};
    poll(watched.data(), watched.size(), milliseconds);
}

} // namespace rockyard
