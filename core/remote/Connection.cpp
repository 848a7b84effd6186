#include "core/remote/Connection.h"

#include "core/base/LogFilter.h"

namespace rockyard {

QString CommandResult::complaint() const
{
    return plainText(err.right(4000)).section('\n', -12);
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
    while (Clock::now() < deadline) {
        const Output output = channel->read(stop, deadline);
        result.out += output.out;
        result.err += output.err;
        if (output.status) {
            result.status = *output.status;
            return result;
        }
        if (result.out.size() + result.err.size() > mostBytes) {
            throw Error(QString("A command on %1 printed more than the limit of 64 MB.").arg(m_hostName),
                        "Check that the host and its engine are healthy.");
        }
    }
    throw Error(QString("A command on %1 did not finish within %2 s.").arg(m_hostName).arg(limit.count()),
                "Check the host's load and that its engine answers, then try again.", result.complaint());
}

} // namespace rockyard
