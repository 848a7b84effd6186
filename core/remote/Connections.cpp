#include "core/remote/Connections.h"

#include "core/remote/LocalConnection.h"
#include "core/remote/SshConnection.h"

namespace rockyard {

std::shared_ptr<Connections::Slot> Connections::slotFor(const QString& hostName)
{
    const std::scoped_lock lock(m_mutex);
    std::shared_ptr<Slot>& slot = m_slots[hostName];
    if (!slot) {
        slot = std::make_shared<Slot>();
    }
    return slot;
}

std::shared_ptr<Connection> Connections::to(const Host& host, const std::stop_token& stop)
{
    const std::shared_ptr<Slot> slot = slotFor(host.name);
    std::unique_lock lock(slot->loggingIn, std::defer_lock);
    while (!lock.try_lock_for(std::chrono::milliseconds(50))) {
        throwIfStopped(stop);
    }
    if (slot->connection && slot->connection->isAlive() && slot->host == host) {
        return slot->connection;
    }
    slot->connection.reset();
    slot->host = host;
    if (host.isLocal()) {
        slot->connection = std::make_shared<LocalConnection>();
    } else {
        slot->connection = std::make_shared<SshConnection>(resolveSshSettings(host, stop), m_secrets, stop);
    }
    return slot->connection;
}

void Connections::forget(const QString& hostName)
{
    const std::scoped_lock lock(m_mutex);
    m_slots.erase(hostName);
}

} // namespace rockyard
