#include "core/remote/SshSocket.h"

#include "core/base/LogFilter.h"

#include <fcntl.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>

namespace rockyard {
namespace {

/// Gives 0 or an errno value.
int connectBefore(int socket, const addrinfo& address, Clock::time_point deadline, const std::stop_token& stop)
{
    if (connect(socket, address.ai_addr, address.ai_addrlen) != 0 && errno != EINPROGRESS) {
        return errno;
    }
    for (pollfd watched{socket, POLLOUT, 0}; poll(&watched, 1, 50) <= 0;) {
        throwIfStopped(stop);
        if (Clock::now() > deadline) {
            return ETIMEDOUT;
        }
    }
    int problem = 0;
    socklen_t size = sizeof problem;
    getsockopt(socket, SOL_SOCKET, SO_ERROR, &problem, &size);
    return problem;
}

Descriptor connectByTcp(const SshSettings& settings, const std::stop_token& stop)
{
    const addrinfo hints{.ai_socktype = SOCK_STREAM};
    addrinfo* first = nullptr;
    if (const int problem =
            getaddrinfo(qPrintable(settings.hostName), QByteArray::number(settings.port).constData(), &hints, &first)) {
        throw Unreachable(
            QString("Can't find the address of %1: the name '%2' is unknown.").arg(settings.label, settings.hostName),
            "Check its spelling, your ssh aliases and your VPN.", gai_strerror(problem));
    }
    const std::unique_ptr<addrinfo, void (*)(addrinfo*)> addresses(first, freeaddrinfo);
    int problem = 0;
    for (const addrinfo* address = first; address; address = address->ai_next) {
        Descriptor stream(socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
        const auto deadline = Clock::now() + std::chrono::seconds(settings.connectSeconds);
        problem = stream.isOpen() ? connectBefore(stream.get(), *address, deadline, stop) : errno;
        if (problem == 0) {
            const int on = 1;
            setsockopt(stream.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
            return stream;
        }
    }
    if (problem == ECONNREFUSED) {
        throw Unreachable(
            QString("%1 refused the connection: nothing listens on %2.").arg(settings.label, settings.endpoint()),
            "Check the port, and that sshd is running there.");
    }
    throw Unreachable(QString("Can't reach %1 at %2: %3.")
                          .arg(settings.label, settings.endpoint(), qt_error_string(problem).toLower()),
                      "Check the address, your network or VPN, and that the machine is on.");
}

} // namespace

SshSocket::SshSocket(const SshSettings& settings, const std::stop_token& stop)
{
    if (settings.proxyCommand.isEmpty()) {
        m_socket = connectByTcp(settings, stop);
        return;
    }
    auto [ours, theirs] = socketPair();
    auto [errors, theirErrors] = socketPair();
    m_proxy = std::make_unique<ChildProcess>("exec " + settings.proxyCommand.toUtf8(),
                                             std::array{theirs.get(), theirs.get(), theirErrors.get()});
    fcntl(ours.get(), F_SETFL, O_NONBLOCK);
    m_socket = std::move(ours);
    m_proxyErrors = std::move(errors);
}

QString SshSocket::proxyComplaint() const
{
    std::array<char, 4000> buffer{};
    const ssize_t count = recv(m_proxyErrors.get(), buffer.data(), buffer.size(), MSG_DONTWAIT);
    return plainText(QByteArray(buffer.data(), std::max<ssize_t>(count, 0)));
}

} // namespace rockyard
