#include "core/remote/Link.h"

#include "core/base/LogFilter.h"
#include "core/base/Platform.h"
#include "core/base/Task.h"
#include "core/remote/ChildProcess.h"
#include "core/remote/Exchange.h"

#include <fcntl.h>
#include <future>
#include <netdb.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <thread>

namespace rockyard {
namespace {

/// Gives 0 or an errno value.
int connectBefore(int socket, const addrinfo& address, Clock::time_point deadline, const std::stop_token& stop)
{
    if (connect(socket, address.ai_addr, address.ai_addrlen) != 0 && errno != EINPROGRESS) {
        return errno;
    }
    const SilentWait wait;
    for (pollfd watched{socket, POLLOUT, 0}; poll(&watched, 1, 50) <= 0;) {
        wait.check(stop);
        if (Clock::now() > deadline) {
            return ETIMEDOUT;
        }
    }
    int problem = 0;
    socklen_t size = sizeof problem;
    getsockopt(socket, SOL_SOCKET, SO_ERROR, &problem, &size);
    return problem;
}

/// On a thread that is left behind if need be, since getaddrinfo can't be cancelled.
std::shared_ptr<addrinfo> lookUp(const SshSettings& settings, const std::stop_token& stop)
{
    std::packaged_task lookup([name = settings.hostName.toUtf8(), port = QByteArray::number(settings.port)] {
        const addrinfo hints{.ai_socktype = SOCK_STREAM};
        addrinfo* first = nullptr;
        return getaddrinfo(name.constData(), port.constData(), &hints, &first) == 0
                   ? std::shared_ptr<addrinfo>(first, freeaddrinfo)
                   : nullptr;
    });
    auto answer = lookup.get_future();
    std::thread(std::move(lookup)).detach();
    const auto deadline = Clock::now() + std::chrono::seconds(settings.connectSeconds);
    const SilentWait wait;
    while (answer.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
        wait.check(stop);
        if (Clock::now() > deadline) {
            return nullptr;
        }
    }
    return answer.get();
}

} // namespace

Link Link::byTcp(const SshSettings& settings, const std::stop_token& stop)
{
    const std::shared_ptr<addrinfo> addresses = lookUp(settings, stop);
    if (!addresses) {
        throw Unreachable(
            tr("Can't find the address of %1: the name '%2' is unknown.").arg(settings.label, settings.hostName),
            tr("Check its spelling, your ssh aliases and your VPN."));
    }
    int problem = 0;
    const auto deadline = Clock::now() + std::chrono::seconds(settings.connectSeconds);
    for (const addrinfo* address = addresses.get(); address; address = address->ai_next) {
        Descriptor stream = streamSocket(address->ai_family, Blocking::No);
        // A silent address leaves time for the next.
        const auto share = address->ai_next ? deadline - (deadline - Clock::now()) / 2 : deadline;
        problem = stream.isOpen() ? connectBefore(stream.get(), *address, share, stop) : errno;
        if (problem == 0) {
            const int on = 1;
            setsockopt(stream.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
            return {.socket = std::move(stream)};
        }
    }
    if (problem == ECONNREFUSED) {
        throw Unreachable(
            tr("%1 refused the connection: nothing listens on %2.").arg(settings.label, settings.endpoint()),
            tr("Check the port, and that sshd is running there."));
    }
    throw Unreachable(
        tr("Can't reach %1 at %2: %3.").arg(settings.label, settings.endpoint(), qt_error_string(problem).toLower()),
        tr("Check the address, your network or VPN, and that the machine is on."));
}

std::pair<Link, LinkEnds> makeLink()
{
    auto [ours, theirs] = socketPair();
    auto [errors, theirErrors] = socketPair();
    fcntl(ours.get(), F_SETFL, O_NONBLOCK);
    return {Link{{}, std::move(errors), std::move(ours)}, LinkEnds{std::move(theirErrors), std::move(theirs)}};
}

Link Link::byCommand(const QByteArray& line)
{
    auto [link, ends] = makeLink();
    link.carrier =
        std::make_shared<ChildProcess>(line, std::array{ends.socket.get(), ends.socket.get(), ends.errors.get()});
    return std::move(link);
}

QString Link::complaint() const
{
    std::array<char, 4000> buffer{};
    const ssize_t count = recv(errors.get(), buffer.data(), buffer.size(), MSG_DONTWAIT | MSG_PEEK);
    return plainText(QByteArray(buffer.data(), std::max<ssize_t>(count, 0)));
}

} // namespace rockyard
