#pragma once

#include "core/launch/Containers.h"
#include "core/launch/PortRelay.h"

namespace rockyard {

/// A port on this computer's loopback that leads to a port of a container. Each connection finds its way anew, so
/// the tunnel outlasts lost connections and restarts of the container.
class PortTunnel {
public:
    /// Listens at once: on the same number as inside, unless that is taken.
    PortTunnel(const HostFacts& host, const Container& container, int port);

    int localPort() const { return m_localPort; }
    QString url() const { return QString("http://127.0.0.1:%1/").arg(m_localPort); }

    /// Carries connections until `stop`. `failed` is called, on any thread, for each that gets nowhere.
    void serve(Services& services, const std::function<void(const Error&)>& failed, const std::stop_token& stop);

private:
    std::shared_ptr<PortRelay> relay(const HostSession& host, const std::stop_token& stop);
    void endIdleRelay();
    Link connect(const HostSession& host, const std::stop_token& stop);
    Error silence(const QString& detail) const;
    void carryOver(const Link& link, const Descriptor& client, const std::stop_token& stop) const;
    void carry(const Descriptor& client, Services& services, const std::stop_token& stop);

    QString m_host;
    QString m_container;
    int m_port;
    bool m_isRelayed; ///< Otherwise it is open on the host's loopback.
    Descriptor m_listener;
    int m_localPort = 0;
    std::mutex m_lookup;
    std::shared_ptr<PortRelay> m_relay;
    int m_portOnHost = 0;
    Clock::time_point m_lookedUpAt;
};

/// "Jupyter" for 8888, and so on. Empty for a port that has no usual server.
QString usualServer(int port);

} // namespace rockyard
