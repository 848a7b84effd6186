#include "core/remote/LocalConnection.h"

#include <QScopeGuard>
#include <QThread>

#include <semaphore>

namespace rockyard {

std::shared_ptr<Exchange> LocalConnection::start(const Command& command)
{
    return m_threads.start(command, [](Exchange& exchange, const Waker& waker) {
        if (const auto status = LocalCommand(exchange, exchange.loginShellLine()).pump(waker, [] { return true; })) {
            exchange.finish(*status);
        }
    });
}

Link LocalConnection::startTunnel(const QString& host, int port)
{
    return Link::byTcp({.label = hostName(), .hostName = host, .port = port}, {});
}

CommandResult runLocally(const QStringList& words, const std::stop_token& stop)
{
    // Dozens at once would finish no sooner, and would starve the window. One that hangs holds up the rest only
    // briefly.
    static std::counting_semaphore<> processors(std::max(1, QThread::idealThreadCount()));
    const bool hasTurn = processors.try_acquire_for(std::chrono::seconds(1));
    const auto leave = qScopeGuard([hasTurn] { processors.release(hasTurn ? 1 : 0); });
    return std::make_shared<LocalConnection>()->run(Command::program(words), stop);
}

} // namespace rockyard
