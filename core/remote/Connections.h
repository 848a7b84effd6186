#pragma once

#include "core/model/Host.h"
#include "core/remote/Connection.h"
#include "core/store/Secrets.h"

#include <map>

namespace rockyard {

/// Keeps one connection to each host.
class Connections {
public:
    explicit Connections(Secrets& secrets) : m_secrets(secrets) {}

    /// Logs in unless a live connection was made with the same settings.
    std::shared_ptr<Connection> to(const Host& host, const std::stop_token& stop);
    void forget(const QString& hostName);

private:
    struct Slot {
        std::timed_mutex loggingIn;
        Host host;
        std::shared_ptr<Connection> connection;
    };
    std::shared_ptr<Slot> slotFor(const QString& hostName);

    Secrets& m_secrets;
    std::mutex m_mutex;
    std::map<QString, std::shared_ptr<Slot>> m_slots;
};

} // namespace rockyard
