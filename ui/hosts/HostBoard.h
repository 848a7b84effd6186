#pragma once

#include "core/base/Task.h"
#include "core/hosts/Probe.h"

#include <deque>

namespace rockyard {

/// The inventory with each host's last probe, for every page to show.
class HostBoard : public QObject {
    Q_OBJECT
public:
    struct Entry {
        Host host;
        ProbeResult result;
        bool probing = false;

        bool isReady() const { return result.facts && result.facts->engine; }
    };

    explicit HostBoard(Services& services) : m_services(services) {}

    const std::vector<Entry>& entries() const { return m_entries; }
    const Entry* find(const QString& name) const;

    /// Reads the inventory again, and probes the hosts that are new or changed.
    void reload();
    void probe(const QStringList& names);
    /// Logs in afresh, since a change of groups on the host reaches only new logins.
    void reconnect(const QString& name);
    void probeAll();

Q_SIGNALS:
    void changed();
    void inventoryRead();
    void hostAnswered(const QString& name);
    void inventoryFailed(const rockyard::Error& error);

private:
    void startWaitingProbes();
    void record(const ProbeResult& result);

    Services& m_services;
    std::vector<Entry> m_entries;
    std::deque<QString> m_waiting;
    std::map<QString, Task> m_running;
};

} // namespace rockyard
