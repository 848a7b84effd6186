#include "core/remote/SshConnection.h"

#include "core/remote/SshChannel.h"
#include "core/remote/SshLogin.h"

#include <libssh/server.h>
#include <spdlog/spdlog.h>

#include <list>

namespace rockyard {
namespace {

/// libssh's keep-alive reports success whatever happens, so we judge by what comes in.
class SilenceWatch {
public:
    bool hostIsGone(const SshSession& session)
    {
        using std::chrono::seconds;
        const auto now = Clock::now();
        if (session.packetsReceived() != m_packets) {
            m_packets = session.packetsReceived();
            m_heardAt = now;
        }
        if (now > m_heardAt + seconds(4) && now > m_askedAt + seconds(1)) {
            ssh_send_keepalive(session.handle());
            m_askedAt = now;
        }
        return now > m_heardAt + seconds(12);
    }

private:
    quint64 m_packets = 0;
    Clock::time_point m_heardAt = Clock::now();
    Clock::time_point m_askedAt;
};

} // namespace

SshConnection::SshConnection(const SshSettings& settings, const KnownHosts& knownHosts,
                             const std::shared_ptr<Connection>& jumpHost, LoginDialogue& dialogue)
    : Connection(settings.label), m_session(settings, knownHosts, jumpHost, dialogue)
{
    setLoginMethod(logIn(m_session, dialogue));
    spdlog::info("Logged in to {} at {}", settings.label.toStdString(), settings.endpoint().toStdString());
    m_thread = std::jthread([this](const std::stop_token& closing) { serve(closing); });
}

std::shared_ptr<Exchange> SshConnection::start(const Command& command)
{
    auto exchange = std::make_shared<Exchange>(command, m_waker);
    const std::scoped_lock lock(m_mutex);
    if (m_alive) {
        m_newcomers.push_back(exchange);
        m_waker->wake();
    } else {
        exchange->fail(lossError());
    }
    return exchange;
}

Link SshConnection::startTunnel(const QString& host, int port)
{
    auto [link, ends] = makeLink();
    const std::scoped_lock lock(m_mutex);
    if (m_alive) {
        m_newTunnels.push_back({host, port, std::move(ends)});
        m_waker->wake();
    }
    return std::move(link);
}

template <class Item>
std::vector<Item> SshConnection::take(std::vector<Item>& waiting)
{
    const std::scoped_lock lock(m_mutex);
    return std::exchange(waiting, {});
}

void SshConnection::serve(const std::stop_token& stop)
{
    const std::stop_callback wakeOnStop(stop, [this] { m_waker->wake(); });
    const std::unique_ptr<ssh_event_struct, void (*)(ssh_event)> event(ssh_event_new(), ssh_event_free);
    ssh_event_add_session(event.get(), m_session.handle());
    std::list<SshChannel> channels;
    std::list<SshTunnel> tunnels;
    SilenceWatch silence;

    for (auto closeBy = Clock::time_point::max();;) {
        m_waker->clear();
        const bool closing = stop.stop_requested();
        if (closing) {
            closeBy = std::min(closeBy, Clock::now() + std::chrono::seconds(1));
        }
        ssh_event_dopoll(event.get(), 0);
        const quint64 packetsBefore = m_session.packetsReceived();
        for (auto& exchange : take(m_newcomers)) {
            channels.emplace_back(m_session.handle(), std::move(exchange), hostName());
        }
        for (auto& request : take(m_newTunnels)) {
            tunnels.emplace_back(m_session.handle(), std::move(request));
        }
        std::ranges::for_each(tunnels, &SshTunnel::advance);
        tunnels.remove_if(std::mem_fn(&SshTunnel::isDone));
        std::ranges::for_each(channels, &SshChannel::advance);
        channels.remove_if(std::mem_fn(&SshChannel::isDone));
        for (SshChannel& channel : channels) {
            if (const std::optional<qint64> group = channel.takeSurvivor()) {
                start({R"(kill -s TERM -- "-$1")", {QString::number(*group)}})->closeInput();
            }
        }
        if (ssh_is_connected(m_session.handle()) == 0 || silence.hostIsGone(m_session)) {
            spdlog::warn("Lost the connection to {}", hostName().toStdString());
            break;
        }
        if (closing && (channels.empty() || Clock::now() > closeBy)) {
            break;
        }
        // Any libssh call may have read packets for a channel whose turn had passed.
        if (m_session.packetsReceived() == packetsBefore) {
            const bool soon = closing || std::ranges::any_of(channels, &SshChannel::watchesClock);
            std::vector<pollfd> watched{{m_waker->descriptor(), POLLIN, 0}};
            std::ranges::transform(tunnels, std::back_inserter(watched), &SshTunnel::interest);
            m_session.waitForTraffic(soon ? 50 : 1000, std::move(watched));
        }
    }

    m_alive = false;
    take(m_newTunnels);
    for (const auto& exchange : take(m_newcomers)) {
        exchange->fail(lossError());
    }
    for (SshChannel& channel : channels) {
        channel.fail(lossError());
    }
    ssh_event_remove_session(event.get(), m_session.handle());
}

} // namespace rockyard
