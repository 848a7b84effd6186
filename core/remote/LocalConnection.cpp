#include "core/remote/LocalConnection.h"

#include "core/remote/ChildProcess.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

namespace rockyard {
namespace {

/// One local command and our ends of its streams.
class LocalCommand {
public:
    explicit LocalCommand(Exchange& exchange) : m_exchange(exchange)
    {
        if (exchange.terminalSize()) {
            startOnTerminal();
        } else {
            startOnSockets();
        }
    }

    void pump(const Waker& waker)
    {
        while (!m_exchange.isAbandoned()) {
            applySize();
            const bool inputWaits = sendInput();
            const bool outputEnded = !m_outputs[StandardOutput].isOpen() && !m_outputs[StandardError].isOpen();
            if (const auto status = outputEnded ? m_process->exitStatus() : std::nullopt) {
                m_exchange.finish(*status);
                return;
            }
            const bool reading = m_exchange.wantsOutput();
            std::array<pollfd, 4> watched{{{reading ? m_outputs[StandardOutput].get() : -1, POLLIN, 0},
                                           {reading ? m_outputs[StandardError].get() : -1, POLLIN, 0},
                                           {inputWaits ? m_input.get() : -1, POLLOUT, 0},
                                           {waker.descriptor(), POLLIN, 0}}};
            poll(watched.data(), watched.size(), outputEnded ? 2 : -1);
            waker.clear();
            for (const Stream stream : {StandardOutput, StandardError}) {
                if (watched.at(stream).revents != 0) {
                    receive(stream);
                }
            }
        }
    }

private:
    void startOnSockets()
    {
        auto [input, childInput] = socketPair();
        auto [output, childOutput] = socketPair();
        auto [errors, childErrors] = socketPair();
        m_process = std::make_unique<ChildProcess>(m_exchange.loginShellLine(),
                                                   std::array{childInput.get(), childOutput.get(), childErrors.get()});
        m_input = std::move(input);
        m_outputs = {std::move(output), std::move(errors)};
    }

    void startOnTerminal()
    {
        m_input = Descriptor(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK));
        std::array<char, 128> path{};
        if (!m_input.isOpen() || unlockpt(m_input.get()) != 0 ||
            ptsname_r(m_input.get(), path.data(), path.size()) != 0) {
            throwSystemError("open a terminal");
        }
        applySize();
        m_outputs[StandardOutput] = Descriptor(fcntl(m_input.get(), F_DUPFD_CLOEXEC, 0));
        m_process = std::make_unique<ChildProcess>(m_exchange.loginShellLine(), QByteArray(path.data()));
    }

    void applySize()
    {
        if (const auto size = m_exchange.terminalSize(); size && size != m_size) {
            const winsize cells{static_cast<ushort>(size->rows), static_cast<ushort>(size->columns), 0, 0};
            ioctl(m_input.get(), TIOCSWINSZ, &cells);
            m_size = size;
        }
    }

    /// True if input is left for later.
    bool sendInput()
    {
        for (QByteArray bytes; !(bytes = m_exchange.peekInput(65536)).isEmpty();) {
            const ssize_t sent =
                m_size ? write(m_input.get(), bytes.constData(), bytes.size())
                       : send(m_input.get(), bytes.constData(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
            if (sent < 0 && (errno == EAGAIN || errno == EINTR)) {
                return true;
            }
            m_exchange.consumeInput(sent < 0 ? bytes.size() : sent);
        }
        if (m_exchange.inputHasEnded()) {
            m_input.close();
        }
        return false;
    }

    void receive(Stream stream)
    {
        std::array<char, 65536> buffer;
        const ssize_t count = read(m_outputs.at(stream).get(), buffer.data(), buffer.size());
        if (count > 0) {
            m_exchange.deliver(stream, {buffer.data(), count});
        } else if (count == 0 || (errno != EAGAIN && errno != EINTR)) {
            m_outputs.at(stream).close();
        }
    }

    Exchange& m_exchange;
    // Declared before the streams, so that the process sees them close before it is signalled.
    std::unique_ptr<ChildProcess> m_process;
    Descriptor m_input;
    std::array<Descriptor, 2> m_outputs;
    std::optional<TerminalSize> m_size;
};

} // namespace

std::shared_ptr<Exchange> LocalConnection::start(const Command& command)
{
    const auto waker = std::make_shared<Waker>();
    auto exchange = std::make_shared<Exchange>(command, waker);
    const std::scoped_lock lock(m_mutex);
    m_pumps.remove_if([](const auto& pump) { return pump.wait_for(Clock::duration()) == std::future_status::ready; });
    m_pumps.push_back(std::async(std::launch::async, [exchange, waker] {
        try {
            LocalCommand(*exchange).pump(*waker);
        } catch (const Error&) {
            exchange->fail(std::current_exception());
        }
    }));
    return exchange;
}

CommandResult runLocally(const QStringList& words, const std::stop_token& stop)
{
    return std::make_shared<LocalConnection>()->run(Command::program(words), stop);
}

} // namespace rockyard
