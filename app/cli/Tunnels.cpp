#include "app/cli/Tunnels.h"

#include "app/cli/Console.h"

#include <condition_variable>

namespace rockyard::cli {

Tunnels::Tunnels(const Context& context, const HostFacts& host, const Container& container)
{
    for (const auto& [port, onHost] : container.ports) {
        PortTunnel& tunnel = m_tunnels.try_emplace(port, host, container, port).first->second;
        m_threads.emplace_back([&services = context.services, &tunnel](const std::stop_token& stop) {
            tunnel.serve(services, printError, stop);
        });
    }
}

QStringList Tunnels::describe() const
{
    QStringList lines;
    for (const auto& [port, tunnel] : m_tunnels) {
        lines << QString("Its port %1 is at %2 on this computer.").arg(port).arg(tunnel.url());
    }
    return lines;
}

int Tunnels::serveAsResult(const Context& context) const
{
    Json json = Json::array();
    QList<QStringList> rows;
    for (const auto& [port, tunnel] : m_tunnels) {
        json.push_back(Json{{"port", port}, {"localPort", tunnel.localPort()}, {"url", tunnel.url()}});
        rows << QStringList{QString::number(port), tunnel.url(), usualServer(port)};
    }
    printResult(context, json, rows);
    printNote("Forwarding until Ctrl-C.");
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait(lock, context.stop, [] { return false; });
    return 0;
}

} // namespace rockyard::cli
