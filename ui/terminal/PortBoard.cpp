#include "ui/terminal/PortBoard.h"

namespace rockyard {

QString PortBoard::open(const HostFacts& host, const Container& container, int port)
{
    const std::tuple key(container.host, container.name, port);
    if (!m_tunnels.contains(key)) {
        const auto tunnel = std::make_shared<PortTunnel>(host, container, port);
        const auto report = [this, container](const Error& error) {
            Q_EMIT failed(container.host, container.name, error);
        };
        const auto serve = [&services = m_services, tunnel, report](const TaskContext& task) {
            tunnel->serve(
                services, [&](const Error& error) { task.post([report, error] { report(error); }); }, task.stop());
        };
        m_tunnels[key] = {tunnel->url(), startWorker(this, serve, report)};
    }
    return m_tunnels[key].url;
}

void PortBoard::close(const Container& container)
{
    for (const auto& [port, onHost] : container.ports) {
        if (auto entry = m_tunnels.extract({container.host, container.name, port})) {
            entry.mapped().serving.cancel();
        }
    }
}

} // namespace rockyard
