#pragma once

#include "core/base/Descriptor.h"
#include "core/base/Error.h"
#include "core/remote/Command.h"

#include <array>
#include <chrono>
#include <condition_variable>
#include <memory>
#include <mutex>

namespace rockyard {

using Clock = std::chrono::steady_clock;

enum Stream { StandardOutput, StandardError };

struct Output {
    QByteArray out;
    QByteArray err;
    std::optional<int> status; ///< Set once the command has ended and nothing more will come.
};

/// The buffers of one running command, between the threads that use it and the transport's thread.
class Exchange {
public:
    Exchange(const Command& command, std::shared_ptr<const Waker> transport);

    // For the user.
    void write(const QByteArray& bytes);
    void closeInput();
    void resize(TerminalSize size);
    /// Waits until the transport has taken most of what was written, or the command has ended. False if neither.
    bool waitForRoom(const std::stop_token& stop, Clock::time_point deadline = Clock::time_point::max());
    /// True also if the transport has failed.
    bool hasEnded() const;
    /// Waits for output or the end. Gives an empty Output at `deadline`, and throws if the transport failed.
    Output read(const std::stop_token& stop, Clock::time_point deadline = Clock::time_point::max());
    /// Asks the transport to end the command.
    void abandon();

    // For the transport.
    const QByteArray& loginShellLine() const { return m_wrapped.line; }
    std::optional<TerminalSize> terminalSize() const;
    QByteArray peekInput(qsizetype most) const;
    void consumeInput(qsizetype count);
    /// Puts back what was taken for a command that never started.
    void returnInput(const QByteArray& bytes);
    /// On the host. Zero until the command has shown that it runs.
    qint64 processId() const;
    bool inputHasEnded() const;
    bool isAbandoned() const;
    /// False while the user lags, so that a flood waits at its source.
    bool wantsOutput() const;
    void deliver(Stream stream, QByteArrayView bytes);
    void finish(int status);
    void fail(std::exception_ptr failure);

private:
    template <class Change>
    void tellTransport(Change change);

    const WrappedCommand m_wrapped;
    const std::shared_ptr<const Waker> m_transport;
    mutable std::mutex m_mutex;
    std::condition_variable_any m_changed;
    QByteArray m_input;
    std::optional<QByteArray>
        m_typedAhead; ///< Set while a terminal waits for the acknowledgement, which must come first.
    bool m_inputClosed = false;
    bool m_abandoned = false;
    std::optional<TerminalSize> m_size;
    std::array<QByteArray, 2> m_greeting;
    std::array<bool, 2> m_markerSeen{};
    qint64 m_processId = 0;
    Output m_output;
    std::exception_ptr m_failure;
};

} // namespace rockyard
