#include "core/launch/Ports.h"

#include "core/base/Platform.h"
#include "core/remote/ChildProcess.h"

#include <future>
#include <list>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>

namespace rockyard {
namespace {

/// Gives the port, or zero if it can't be had. Asked for zero, it takes any.
int listenOnLoopback(const Descriptor& socket, int port)
{
    const int on = 1;
    setsockopt(socket.get(), SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    sockaddr_in address{.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    auto* plain = reinterpret_cast<sockaddr*>(&address);
    socklen_t size = sizeof address;
    const bool listens = bind(socket.get(), plain, size) == 0 && listen(socket.get(), SOMAXCONN) == 0 &&
                         getsockname(socket.get(), plain, &size) == 0;
    return listens ? ntohs(address.sin_port) : 0;
}

bool isThisMachine(const HostFacts& host)
{
    return thisBootId() == host.bootId.toLatin1();
}

/// This computer may have other users too. Root passes, as which WSL relays the browser of Windows.
bool comesFromThisUser(const Descriptor& client, int listeningPort)
{
    sockaddr_in peer{};
    socklen_t size = sizeof peer;
    getpeername(client.get(), reinterpret_cast<sockaddr*>(&peer), &size);
    if (const auto owner = loopbackPeerOwner(peer, listeningPort)) {
        return owner->uid == getuid() || (owner->uid == 0 && !owner->isClosed);
    }
    return peer.sin_port != 0;
}

/// One direction of a connection. Both sockets are non-blocking.
struct Flow {
    int from;
    int to;
    QByteArray held;
    bool ended = false;
    bool carried = false;

    pollfd interest() const { return held.isEmpty() ? pollfd{ended ? -1 : from, POLLIN, 0} : pollfd{to, POLLOUT, 0}; }

    /// False once nothing more can be delivered.
    bool advance()
    {
        if (held.isEmpty() && !ended) {
            std::array<char, 65536> buffer;
            const ssize_t count = recv(from, buffer.data(), buffer.size(), 0);
            held = QByteArray(buffer.data(), std::max<ssize_t>(count, 0));
            ended = count == 0 || (count < 0 && errno != EAGAIN);
            if (ended) {
                shutdown(to, SHUT_WR);
            }
        }
        if (held.isEmpty()) {
            return true;
        }
        carried = true;
        const ssize_t count = sendBytes(to, held);
        const bool failed = count < 0 && errno != EAGAIN;
        held.remove(0, std::max<ssize_t>(count, 0));
        return !failed;
    }
};

} // namespace

PortTunnel::PortTunnel(const HostFacts& host, const Container& container, int port)
    : m_host(container.host), m_container(container.name), m_port(port),
      m_isRelayed(container.hasOnlyPorts || (container.isOurs && !container.onHostNetwork)),
      m_listener(streamSocket(AF_INET, Blocking::No))
{
    // On the very same network, we would take the port from the container's own server.
    if (!container.onHostNetwork || !isThisMachine(host)) {
        m_localPort = listenOnLoopback(m_listener, port);
    }
    m_localPort = m_localPort == 0 ? listenOnLoopback(m_listener, 0) : m_localPort;
    if (m_localPort == 0) {
        throwSystemError(tr("listen on a port of this computer"));
    }
}

void PortTunnel::serve(Services& services, const std::function<void(const Error&)>& failed, const std::stop_token& stop)
{
    const Waker waker;
    const std::stop_callback wakeOnStop(stop, [&waker] { waker.wake(); });
    std::list<std::future<void>> connections;
    while (!stop.stop_requested()) {
        std::array<pollfd, 2> watched{{{m_listener.get(), POLLIN, 0}, {waker.descriptor(), POLLIN, 0}}};
        if (poll(watched.data(), watched.size(), 20'000) == 0) {
            endIdleRelay();
        }
        Descriptor accepted = acceptConnection(m_listener);
        if (!accepted.isOpen()) {
            continue;
        }
        connections.remove_if(
            [](const auto& each) { return each.wait_for(std::chrono::seconds(0)) == std::future_status::ready; });
        // Anything else that it throws, such as Cancelled, stays in the future.
        connections.push_back(std::async(std::launch::async, [&, number = accepted.release()] {
            try {
                carry(Descriptor(number), services, stop);
            } catch (const Error& error) {
                failed(error);
            }
        }));
    }
}

std::shared_ptr<PortRelay> PortTunnel::relay(const HostSession& host, const std::stop_token& stop)
{
    const std::scoped_lock lock(m_lookup);
    if (!m_relay || !m_relay->isAlive()) {
        m_relay.reset();
        m_relay = std::make_shared<PortRelay>(host, m_container, m_port, stop);
    }
    return m_relay;
}

// It takes one of the few sessions that sshd allows.
void PortTunnel::endIdleRelay()
{
    if (const std::unique_lock lock(m_lookup, std::try_to_lock); lock && m_relay.use_count() == 1) {
        m_relay.reset();
    }
}

Link PortTunnel::connect(const HostSession& host, const std::stop_token& stop)
{
    const std::scoped_lock lock(m_lookup);
    // A restart moves the port, but a page makes many connections at once.
    if (m_portOnHost == 0 || Clock::now() > m_lookedUpAt + std::chrono::seconds(2)) {
        m_portOnHost = findContainer(host, m_container, Whose::Anyones, stop).ports[m_port];
        m_lookedUpAt = Clock::now();
    }
    if (m_portOnHost == 0) {
        throw Error(tr("Port %1 of %2 is closed.").arg(m_port).arg(m_container), tr("Start the container."));
    }
    return host.connection->tunnel("127.0.0.1", m_portOnHost);
}

Error PortTunnel::silence(const QString& detail) const
{
    return {tr("Nothing answers on port %1 of %2.").arg(m_port).arg(m_container), tr("Start the server there."),
            detail};
}

void PortTunnel::carry(const Descriptor& client, Services& services, const std::stop_token& stop)
{
    if (!comesFromThisUser(client, m_localPort)) {
        return;
    }
    const int on = 1;
    setsockopt(client.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    const HostSession host = probeHostOnce(services, m_host, stop);
    if (!m_isRelayed) {
        carryOver(connect(host, stop), client, stop);
    } else if (!relay(host, stop)->carry(client, stop)) {
        throw silence({});
    }
}

void PortTunnel::carryOver(const Link& link, const Descriptor& client, const std::stop_token& stop) const
{
    const Waker waker;
    const std::stop_callback wakeOnStop(stop, [&waker] { waker.wake(); });
    Flow out{client.get(), link.socket.get()};
    Flow back{link.socket.get(), client.get()};
    bool clientLeftFirst = false;
    while (!(out.ended && back.ended)) {
        std::array<pollfd, 3> watched{{out.interest(), back.interest(), {waker.descriptor(), POLLIN, 0}}};
        poll(watched.data(), watched.size(), -1);
        throwIfStopped(stop);
        if (!out.advance()) {
            out = {-1, -1, {}, true};
        }
        clientLeftFirst = clientLeftFirst || (out.ended && !out.carried && out.from >= 0);
        if (!back.advance()) {
            return;
        }
        if (back.ended && !back.carried && !clientLeftFirst) {
            throw silence(link.complaint());
        }
    }
}

QString usualServer(int port)
{
    static const QMap<int, QString> servers{{8888, "Jupyter"}, {6006, "TensorBoard"}};
    return servers.value(port);
}

} // namespace rockyard
