#include "core/remote/Connection.h"

#include "core/base/LogFilter.h"
#include "core/base/Task.h"

namespace rockyard {

QString CommandResult::complaint() const
{
    return plainText(err.right(4000)).section('\n', -12);
}

QByteArray CommandResult::require(const QString& failure, const QString& advice) const
{
    if (status != 0) {
        throw Error(failure, advice, complaint());
    }
    return out;
}

Channel Connection::open(const Command& command)
{
    const std::shared_ptr<Exchange> exchange = start(command);
    return {exchange.get(), [exchange, connection = shared_from_this()](Exchange*) { exchange->abandon(); }};
}

CommandResult Connection::run(const Command& command, const std::stop_token& stop, std::chrono::seconds limit)
{
    constexpr qsizetype mostBytes = 64'000'000;
    const Channel channel = open(command);
    channel->closeInput();
    const auto deadline = Clock::now() + limit;
    CommandResult result;
    for (const SilentWait wait; Clock::now() < deadline;) {
        const Output output = channel->read(stop, std::min(deadline, Clock::now() + std::chrono::milliseconds(1100)));
        if (channel->processId() == 0) {
            wait.check(stop);
        }
        result.out += output.out;
        result.err += output.err;
        if (output.status) {
            result.status = *output.status;
            return result;
        }
        if (result.out.size() + result.err.size() > mostBytes) {
            throw Error(tr("A command on %1 printed more than the limit of 64 MB.").arg(m_hostName),
                        tr("Check that the host and its engine are healthy."));
        }
    }
    throw TimedOut(tr("A command on %1 did not finish within %2 s.").arg(m_hostName).arg(limit.count()),
                   tr("Check the host's load and that its engine answers, then try again."), result.complaint());
}

Link Connection::tunnel(const QString& host, int port)
{
    Link link = startTunnel(host, port);
    link.carrier = std::make_shared<std::pair<std::shared_ptr<Connection>, std::shared_ptr<const void>>>(
        shared_from_this(), std::move(link.carrier));
    return link;
}

Unreachable lostConnection(const QString& hostName)
{
    return {tr("The connection to %1 was lost.").arg(hostName),
            tr("Check your network. Builds and containers on the host keep running.")};
}

Error tooManySessions(const QString& hostName)
{
    return {tr("%1 allows no more sessions on one connection.").arg(hostName),
            tr("Close some of its terminals, or raise MaxSessions in its sshd_config.")};
}

} // namespace rockyard
