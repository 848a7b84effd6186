#pragma once

#include "core/remote/ChildProcess.h"
#include "core/remote/Exchange.h"

#include <future>
#include <list>

namespace rockyard {

/// A process of this computer that carries an exchange, and our ends of its streams.
class LocalCommand {
public:
    LocalCommand(Exchange& exchange, const QByteArray& line);

    /// Moves bytes until the process ends, and gives its status. Gives nothing once the exchange is abandoned.
    std::optional<int> pump(const Waker& waker, const std::function<bool()>& isWorthWaiting);
    /// What it was sent before the command showed that it runs.
    const QByteArray& earlyInput() const { return m_earlyInput; }

private:
    void startOnSockets(const QByteArray& line);
    void startOnTerminal(const QByteArray& line);
    void applySize();
    /// True if input is left for later.
    bool sendInput();
    void receive(Stream stream);

    Exchange& m_exchange;
    // Declared before the streams, so that the process sees them close before it is signalled.
    std::unique_ptr<ChildProcess> m_process;
    Descriptor m_input;
    std::array<Descriptor, 2> m_outputs;
    std::optional<TerminalSize> m_size;
    QByteArray m_earlyInput;
};

/// A thread for each running command. The destructor waits for them.
class CommandThreads {
public:
    using Carry = std::function<void(Exchange&, const Waker&)>;
    /// An Error from `carry` fails the exchange.
    std::shared_ptr<Exchange> start(const Command& command, Carry carry);

private:
    std::mutex m_mutex;
    std::list<std::future<void>> m_threads;
};

} // namespace rockyard
