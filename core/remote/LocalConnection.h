#pragma once

#include "core/model/Host.h"
#include "core/remote/Connection.h"

#include <future>
#include <list>

namespace rockyard {

/// Runs commands on this computer, with a thread for each.
class LocalConnection : public Connection {
public:
    LocalConnection() : Connection(localHostName) {}
    bool isAlive() const override { return true; }

protected:
    std::shared_ptr<Exchange> start(const Command& command) override;

private:
    std::mutex m_mutex;
    std::list<std::future<void>> m_pumps;
};

/// Runs one program of this computer to its end.
CommandResult runLocally(const QStringList& words, const std::stop_token& stop);

} // namespace rockyard
