#pragma once

#include "core/model/Host.h"
#include "core/remote/Connection.h"
#include "core/remote/LocalCommand.h"

namespace rockyard {

/// Runs commands on this computer.
class LocalConnection : public Connection {
public:
    LocalConnection() : Connection(localHostName) {}
    bool isAlive() const override { return true; }

protected:
    std::shared_ptr<Exchange> start(const Command& command) override;
    Link startTunnel(const QString& host, int port) override;

private:
    CommandThreads m_threads;
};

/// Runs one program of this computer to its end.
CommandResult runLocally(const QStringList& words, const std::stop_token& stop);

} // namespace rockyard
