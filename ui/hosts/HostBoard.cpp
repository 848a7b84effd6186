#include "ui/hosts/HostBoard.h"

namespace rockyard {

constexpr std::size_t mostProbesAtOnce = 32;

const HostBoard::Entry* HostBoard::find(const QString& name) const
{
    const auto found = std::ranges::find(m_entries, name, [](const Entry& entry) { return entry.host.name; });
    return found == m_entries.end() ? nullptr : &*found;
}

void HostBoard::reload()
{
    std::vector<Entry> entries;
    QStringList fresh;
    try {
        for (const Host& host : m_services.database.hosts()) {
            const Entry* known = find(host.name);
            const bool unchanged = known && known->host == host;
            entries.push_back(unchanged ? *known : Entry{host});
            if (!unchanged) {
                fresh << host.name;
            }
        }
    } catch (const Error& error) {
        Q_EMIT inventoryFailed(error);
        return;
    }
    m_entries = std::move(entries);
    probe(fresh);
    Q_EMIT inventoryRead();
}

void HostBoard::probe(const QStringList& names)
{
    for (Entry& entry : m_entries) {
        if (!names.contains(entry.host.name)) {
            continue;
        }
        // An answer that is on its way may be about the host's old settings.
        if (auto running = m_running.extract(entry.host.name)) {
            running.mapped().cancel();
        }
        std::erase(m_waiting, entry.host.name);
        m_waiting.push_back(entry.host.name);
        entry.probing = true;
    }
    startWaitingProbes();
    Q_EMIT changed();
}

void HostBoard::reconnect(const QString& name)
{
    m_services.connections.forget(name);
    probe({name});
}

void HostBoard::probeAll()
{
    reload();
    QStringList idle;
    for (const Entry& entry : m_entries) {
        if (!entry.probing) {
            idle << entry.host.name;
        }
    }
    probe(idle);
}

void HostBoard::startWaitingProbes()
{
    while (!m_waiting.empty() && m_running.size() < mostProbesAtOnce) {
        const QString name = m_waiting.front();
        m_waiting.pop_front();
        m_running[name] = startTask(
            this,
            [&services = m_services, name](const TaskContext& task) { return probeHost(services, name, task.stop()); },
            [this](const ProbeResult& result) { record(result); },
            [this, name](const Error& error) { record({.hostName = name, .error = error}); });
    }
}

void HostBoard::record(const ProbeResult& result)
{
    m_running.erase(result.hostName);
    startWaitingProbes();
    for (Entry& entry : m_entries) {
        if (entry.host.name == result.hostName) {
            entry.result = result;
            entry.probing = false;
        }
    }
    Q_EMIT changed();
    if (result.facts && find(result.hostName)) {
        Q_EMIT hostAnswered(result.hostName);
    }
}

} // namespace rockyard
