#include "core/launch/PortRelay.h"

#include "core/backends/Scheduler.h"
#include "core/base/LogFilter.h"
#include "core/base/Platform.h"
#include "core/base/Scripts.h"

#include <QScopeGuard>
#include <QtEndian>

#include <poll.h>
#include <sys/socket.h>

namespace rockyard {
namespace {

constexpr qsizetype frameHeadBytes = 9;
constexpr qsizetype mostFrameBytes = 65536;

Command relayCommand(const HostSession& host, const QString& container, int port)
{
    return schedulerOf(host.facts).allocates()
               ? Command{hostScript("slurm/relay"), {container, hostScript("launch/relay"), QString::number(port)}}
               : host.callInside(container, {"--interactive"}, "launch/relay", {QString::number(port)});
}

} // namespace

PortRelay::PortRelay(const HostSession& host, const QString& container, int port, const std::stop_token& stop)
    : m_channel(host.connection->open(relayCommand(host, container, port)))
{
    constexpr int lacksRelay = 3;
    Output output;
    QByteArray said;
    while (output.out.isEmpty() && !output.status) {
        output = m_channel->read(stop);
        said += output.err;
    }
    if (output.status == lacksRelay && schedulerOf(host.facts).allocates()) {
        throw Error(tr("Port %1 can't be reached, since its node has neither python3 nor perl.").arg(port),
                    tr("Rockyard needs one of them to forward connections. Ask an administrator to install it."));
    }
    if (output.status == lacksRelay) {
        throw Error(tr("Port %1 of %2 can't be reached, since the image has neither python3 nor perl.")
                        .arg(port)
                        .arg(container),
                    tr("Rockyard needs one of them in the container to forward connections. Install it there, or in "
                       "the image."));
    }
    if (!output.out.startsWith('H')) {
        throw Error(tr("Port %1 of %2 is closed.").arg(port).arg(container), tr("Start the container."),
                    plainText(said + output.out));
    }
    m_receiver = std::jthread([this, first = output.out](const std::stop_token& own) { receive(first, own); });
}

void PortRelay::send(char kind, quint32 number, const QByteArray& data)
{
    QByteArray head(frameHeadBytes, kind);
    qToBigEndian(number, head.data() + 1);
    qToBigEndian(static_cast<quint32>(data.size()), head.data() + 5);
    m_channel->write(head + data);
}

void PortRelay::receive(QByteArray held, const std::stop_token& stop)
{
    try {
        for (Output output; !output.status;) {
            output = m_channel->read(stop);
            held += output.out;
            while (held.size() >= frameHeadBytes) {
                const qsizetype size = qFromBigEndian<quint32>(held.constData() + 5);
                if (size > mostFrameBytes) {
                    throw Cancelled();
                }
                if (held.size() < frameHeadBytes + size) {
                    break;
                }
                take(held[0], qFromBigEndian<quint32>(held.constData() + 1), held.mid(frameHeadBytes, size));
                held.remove(0, frameHeadBytes + size);
            }
        }
    } catch (const std::exception&) {
        m_channel->abandon(); // The next connection starts another relay, and tells what is wrong.
    }
    const std::scoped_lock lock(m_mutex);
    m_isAlive = false;
    for (const auto& [number, connection] : m_connections) {
        connection->waker.wake();
    }
}

void PortRelay::take(char kind, quint32 number, const QByteArray& data)
{
    const std::scoped_lock lock(m_mutex);
    if (const auto found = m_connections.find(number); found != m_connections.end()) {
        Connected& connection = *found->second;
        connection.credit += kind == 'A' ? 1 : 0;
        connection.isRefused = connection.isRefused || kind == 'R';
        if (kind == 'D') {
            connection.inbox.push_back(data);
        }
        connection.waker.wake();
    }
}

bool PortRelay::carry(const Descriptor& client, const std::stop_token& stop)
{
    constexpr int fullCredit = 16;
    Connected own;
    const quint32 number = ++m_lastNumber;
    const std::stop_callback wakeOnStop(stop, [&own] { own.waker.wake(); });
    std::unique_lock lock(m_mutex);
    m_connections[number] = &own;
    const auto leave = qScopeGuard([&] {
        m_connections.erase(number);
        send('C', number);
    });
    send('O', number);
    bool clientEnded = false;
    bool serverEnded = false;
    while (!own.isRefused && (m_isAlive || !own.inbox.empty()) &&
           (!clientEnded || !serverEnded || own.credit < fullCredit)) {
        const bool reads = !clientEnded && own.credit > 0;
        const auto events = static_cast<short>((reads ? POLLIN : 0) | (own.inbox.empty() ? 0 : POLLOUT));
        std::array<pollfd, 2> watched{
            {{events == 0 ? -1 : client.get(), events, 0}, {own.waker.descriptor(), POLLIN, 0}}};
        lock.unlock();
        poll(watched.data(), watched.size(), -1);
        own.waker.clear();
        lock.lock();
        throwIfStopped(stop);
        if (reads && (watched[0].revents & ~POLLOUT) != 0) {
            QByteArray data(mostFrameBytes, Qt::Uninitialized);
            // NOLINTNEXTLINE(clang-analyzer-unix.BlockInCriticalSection): the socket does not block.
            const ssize_t count = recv(client.get(), data.data(), data.size(), 0);
            if (count < 0 && errno != EAGAIN) {
                break;
            }
            if (count >= 0) {
                clientEnded = count == 0;
                --own.credit;
                send('D', number, data.left(count));
            }
        }
        if (!own.inbox.empty()) {
            QByteArray& next = own.inbox.front();
            serverEnded = next.isEmpty();
            const ssize_t count = serverEnded ? shutdown(client.get(), SHUT_WR) : sendBytes(client.get(), next);
            if (count < 0 && errno != EAGAIN) {
                break;
            }
            if (next.remove(0, std::max<ssize_t>(count, 0)).isEmpty()) {
                own.inbox.pop_front();
                send('A', number);
            }
        }
    }
    return !own.isRefused;
}

} // namespace rockyard
