#include "core/remote/LocalConnection.h"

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
    return std::make_shared<LocalConnection>()->run(Command::program(words), stop);
}

} // namespace rockyard
