#pragma once

#include "core/model/Host.h"
#include "core/model/HostFacts.h"
#include "core/remote/Connection.h"

namespace rockyard {

/// Each host's last probe, for as long as its connection and its settings last. Any thread may use it.
class RecentFacts {
public:
    void keep(const Host& host, const std::shared_ptr<Connection>& connection, std::shared_ptr<const HostFacts> facts)
    {
        const std::scoped_lock lock(m_mutex);
        m_entries[host.name] = {host, connection, std::move(facts)};
    }

    /// Null if there is none.
    std::shared_ptr<const HostFacts> find(const Host& host, const std::shared_ptr<Connection>& connection)
    {
        const std::scoped_lock lock(m_mutex);
        const Entry& entry = m_entries[host.name];
        return entry.host == host && entry.connection.lock() == connection ? entry.facts : nullptr;
    }

private:
    struct Entry {
        Host host;
        std::weak_ptr<Connection> connection;
        std::shared_ptr<const HostFacts> facts;
    };

    std::mutex m_mutex;
    std::map<QString, Entry> m_entries;
};

} // namespace rockyard
