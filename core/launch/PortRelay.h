#pragma once

#include "core/base/Descriptor.h"
#include "core/probe/Probe.h"

#include <atomic>
#include <deque>
#include <thread>

namespace rockyard {

/// Carries connections to a port on a container's own loopback, through its engine and launch/relay.sh.
///
/// A frame is a letter, the connection's number and the size of its data, as four bytes each, and the data. H says that
/// the relay runs. O opens a connection, R refuses it, and C closes it. D has data, or none for their end. A says that
/// one D has been passed on; a side has at most 16 under way, so that a slow reader holds back no other.
class PortRelay {
public:
    /// Returns once the relay runs. Behind a scheduler, `container` is the name of its job, and the relay runs on its
    /// node.
    PortRelay(const HostSession& host, const QString& container, int port, const std::stop_token& stop);

    bool isAlive() const { return m_isAlive; }
    /// Serves a non-blocking socket to its end. False if nothing listens on the port.
    bool carry(const Descriptor& client, const std::stop_token& stop);

private:
    struct Connected {
        Waker waker;
        std::deque<QByteArray> inbox;
        int credit = 16;
        bool isRefused = false;
    };

    void send(char kind, quint32 number, const QByteArray& data = {});
    void receive(QByteArray held, const std::stop_token& stop);
    void take(char kind, quint32 number, const QByteArray& data);

    Channel m_channel;
    std::atomic<bool> m_isAlive = true;
    std::atomic<quint32> m_lastNumber = 0;
    std::mutex m_mutex;
    std::map<quint32, Connected*> m_connections;
    std::jthread m_receiver;
};

} // namespace rockyard
