#include "core/remote/LocalCommand.h"

#include "core/base/Platform.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

namespace rockyard {

LocalCommand::LocalCommand(Exchange& exchange, const QByteArray& line) : m_exchange(exchange)
{
    if (exchange.terminalSize()) {
        startOnTerminal(line);
    } else {
        startOnSockets(line);
    }
}

std::optional<int> LocalCommand::pump(const Waker& waker, const std::function<bool()>& isWorthWaiting)
{
    while (!m_exchange.isAbandoned() && isWorthWaiting()) {
        applySize();
        const bool inputWaits = sendInput();
        const bool outputEnded = !m_outputs[StandardOutput].isOpen() && !m_outputs[StandardError].isOpen();
        if (const auto status = outputEnded ? m_process->exitStatus() : std::nullopt) {
            return status;
        }
        const bool reading = m_exchange.wantsOutput();
        std::array<pollfd, 4> watched{{{reading ? m_outputs[StandardOutput].get() : -1, POLLIN, 0},
                                       {reading ? m_outputs[StandardError].get() : -1, POLLIN, 0},
                                       {inputWaits ? m_input.get() : -1, POLLOUT, 0},
                                       {waker.descriptor(), POLLIN, 0}}};
        poll(watched.data(), watched.size(), outputEnded ? 2 : 1000);
        waker.clear();
        for (const Stream stream : {StandardOutput, StandardError}) {
            if (watched.at(stream).revents != 0) {
                receive(stream);
            }
        }
    }
    return std::nullopt;
}

void LocalCommand::startOnSockets(const QByteArray& line)
{
    auto [input, childInput] = socketPair();
    auto [output, childOutput] = socketPair();
    auto [errors, childErrors] = socketPair();
    m_process =
        std::make_unique<ChildProcess>(line, std::array{childInput.get(), childOutput.get(), childErrors.get()});
    m_input = std::move(input);
    m_outputs = {std::move(output), std::move(errors)};
}

void LocalCommand::startOnTerminal(const QByteArray& line)
{
    QByteArray path;
    m_input = openPseudoTerminal(path);
    if (!m_input.isOpen()) {
        throwSystemError(tr("open a terminal"));
    }
    applySize();
    m_outputs[StandardOutput] = Descriptor(fcntl(m_input.get(), F_DUPFD_CLOEXEC, 0));
    m_process = std::make_unique<ChildProcess>(line, path);
}

void LocalCommand::applySize()
{
    if (const auto size = m_exchange.terminalSize(); size && size != m_size) {
        const winsize cells{static_cast<ushort>(size->rows), static_cast<ushort>(size->columns), 0, 0};
        ioctl(m_input.get(), TIOCSWINSZ, &cells);
        m_size = size;
    }
}

bool LocalCommand::sendInput()
{
    for (QByteArray bytes; !(bytes = m_exchange.peekInput(65536)).isEmpty();) {
        const ssize_t sent = m_size ? write(m_input.get(), bytes.constData(), bytes.size())
                                    : sendBytes(m_input.get(), bytes, Blocking::No);
        if (sent < 0 && (errno == EAGAIN || errno == EINTR)) {
            return true;
        }
        const qsizetype taken = sent < 0 ? bytes.size() : sent;
        m_exchange.consumeInput(taken);
        if (m_exchange.processId() == 0) {
            m_earlyInput += bytes.left(taken);
        }
    }
    if (m_exchange.inputHasEnded()) {
        m_input.close();
    }
    return false;
}

void LocalCommand::receive(Stream stream)
{
    std::array<char, 65536> buffer;
    const ssize_t count = read(m_outputs.at(stream).get(), buffer.data(), buffer.size());
    if (count > 0) {
        m_exchange.deliver(stream, {buffer.data(), count});
    } else if (count == 0 || (errno != EAGAIN && errno != EINTR)) {
        m_outputs.at(stream).close();
    }
}

std::shared_ptr<Exchange> CommandThreads::start(const Command& command, Carry carry)
{
    const auto waker = std::make_shared<Waker>();
    auto exchange = std::make_shared<Exchange>(command, waker);
    const std::scoped_lock lock(m_mutex);
    m_threads.remove_if(
        [](const auto& thread) { return thread.wait_for(Clock::duration()) == std::future_status::ready; });
    m_threads.push_back(std::async(std::launch::async, [exchange, waker, carry = std::move(carry)] {
        try {
            carry(*exchange, *waker);
        } catch (const Error&) {
            exchange->fail(std::current_exception());
        }
    }));
    return exchange;
}

} // namespace rockyard
