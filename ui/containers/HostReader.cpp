#include "ui/containers/HostReader.h"

namespace rockyard {

Task readReadyHosts(QObject* receiver, const HostBoard& board, const QStringList& names,
                    const std::function<void(const HostSession&, const TaskContext&)>& read, const ErrorHandler& failed)
{
    std::vector<ProbeResult> hosts;
    for (const QString& name : names) {
        if (const HostBoard::Entry* entry = board.find(name); entry && entry->isReady()) {
            hosts.push_back({.hostName = name, .facts = entry->result.facts, .connection = entry->result.connection});
        }
    }
    if (hosts.empty()) {
        return {};
    }
    const auto readAll = [hosts, read](const TaskContext& task) {
        runConcurrently(hosts.size(), [&](std::size_t index) {
            throwIfStopped(task.stop());
            if (const auto connection = hosts[index].connection.lock(); connection && connection->isAlive()) {
                try {
                    read({connection, *hosts[index].facts}, task);
                } catch (const Unreachable&) {
                    return; // The board tells of it, and the host is read again when it is back.
                }
            }
        });
    };
    return startWorker(receiver, readAll, failed);
}

} // namespace rockyard
