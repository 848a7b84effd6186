#include "core/remote/Exchange.h"

#include "core/base/LogFilter.h"

namespace rockyard {

constexpr qsizetype exchangeBufferBytes = 256'000;

Exchange::Exchange(const Command& command, std::shared_ptr<const Waker> transport)
    : m_wrapped(wrapForLoginShell(command)), m_transport(std::move(transport)), m_input(m_wrapped.input),
      m_typedAhead(command.terminal ? std::optional(QByteArray()) : std::nullopt), m_size(command.terminal)
{
}

template <class Change>
void Exchange::tellTransport(Change change)
{
    {
        const std::scoped_lock lock(m_mutex);
        change();
    }
    m_transport->wake();
}

void Exchange::write(const QByteArray& bytes)
{
    tellTransport([&] {
        // Ctrl-C goes ahead, so that it can end a login that hangs.
        QByteArray& queue = m_typedAhead && bytes != "\x03" ? *m_typedAhead : m_input;
        // As a view, so that the two threads share no bytes.
        queue.append(m_output.status || m_failure ? QByteArrayView() : QByteArrayView(bytes));
    });
}

void Exchange::closeInput()
{
    tellTransport([this] { m_inputClosed = true; });
}

void Exchange::resize(TerminalSize size)
{
    tellTransport([&] { m_size = size; });
}

void Exchange::abandon()
{
    tellTransport([this] { m_abandoned = true; });
}

bool Exchange::waitForRoom(const std::stop_token& stop, Clock::time_point deadline)
{
    std::unique_lock lock(m_mutex);
    return m_changed.wait_until(lock, stop, deadline, [this] {
        return (m_typedAhead ? *m_typedAhead : m_input).size() < exchangeBufferBytes || m_output.status || m_failure;
    });
}

bool Exchange::hasEnded() const
{
    const std::scoped_lock lock(m_mutex);
    return m_output.status || m_failure;
}

Output Exchange::read(const std::stop_token& stop, Clock::time_point deadline)
{
    std::unique_lock lock(m_mutex);
    const auto hasNews = [this] { return !m_output.out.isEmpty() || !m_output.err.isEmpty() || m_output.status; };
    m_changed.wait_until(lock, stop, deadline, [&] { return hasNews() || m_failure; });
    throwIfStopped(stop);
    if (m_failure && !hasNews()) {
        std::rethrow_exception(m_failure);
    }
    m_transport->wake();
    return std::exchange(m_output, {.status = m_output.status});
}

std::optional<TerminalSize> Exchange::terminalSize() const
{
    const std::scoped_lock lock(m_mutex);
    return m_size;
}

QByteArray Exchange::peekInput(qsizetype most) const
{
    const std::scoped_lock lock(m_mutex);
    // A copy of its own: left() would share the buffer that the writer goes on changing.
    return {m_input.constData(), std::min(most, m_input.size())};
}

void Exchange::consumeInput(qsizetype count)
{
    const std::scoped_lock lock(m_mutex);
    m_input.remove(0, count);
    m_changed.notify_all();
}

void Exchange::returnInput(const QByteArray& bytes)
{
    const std::scoped_lock lock(m_mutex);
    m_input.prepend(QByteArrayView(bytes));
}

qint64 Exchange::processId() const
{
    const std::scoped_lock lock(m_mutex);
    return m_processId;
}

bool Exchange::inputHasEnded() const
{
    const std::scoped_lock lock(m_mutex);
    return m_inputClosed && m_input.isEmpty() && !m_typedAhead;
}

bool Exchange::isAbandoned() const
{
    const std::scoped_lock lock(m_mutex);
    return m_abandoned;
}

bool Exchange::wantsOutput() const
{
    const std::scoped_lock lock(m_mutex);
    return m_output.out.size() + m_output.err.size() < exchangeBufferBytes;
}

void Exchange::deliver(Stream stream, QByteArrayView bytes)
{
    const std::scoped_lock lock(m_mutex);
    QByteArray& output = stream == StandardOutput ? m_output.out : m_output.err;
    if (m_markerSeen.at(stream)) {
        output.append(bytes);
    } else {
        QByteArray& greeting = m_greeting.at(stream);
        greeting = greeting.right(1000).append(bytes);
        if (const qsizetype marker = greeting.indexOf(m_wrapped.marker); marker >= 0) {
            m_markerSeen.at(stream) = true;
            output = greeting.mid(marker + m_wrapped.marker.size());
            if (stream == StandardOutput) {
                m_processId = greeting.left(marker).split(' ').constLast().toLongLong();
            }
            if (stream == StandardOutput && m_typedAhead) {
                m_input.append(terminalAcknowledgement).append(QByteArrayView(*m_typedAhead));
                m_typedAhead.reset();
                m_transport->wake();
            }
        }
    }
    m_changed.notify_all();
}

void Exchange::finish(int status)
{
    const std::scoped_lock lock(m_mutex);
    if (m_markerSeen[StandardOutput]) {
        m_output.status = status;
    } else if (m_greeting[StandardOutput].contains(replacedShellSign)) {
        m_failure = std::make_exception_ptr(
            Error(tr("The login worked, but a start-up file there starts another shell, which drops every command."),
                  tr("Look for a line such as 'exec zsh' in ~/.bashrc, and limit it to interactive logins: "
                     "case $- in *i*) exec zsh ;; esac")));
    } else {
        m_failure = std::make_exception_ptr(Error(tr("The login worked, but its shell did not run Rockyard's command."),
                                                  tr("Check that 'ssh HOST true' works. A start-up file may end the "
                                                     "shell, or the account may be locked or limited to one command."),
                                                  plainText(m_greeting[StandardOutput] + m_greeting[StandardError])));
    }
    m_changed.notify_all();
}

void Exchange::fail(std::exception_ptr failure)
{
    const std::scoped_lock lock(m_mutex);
    m_failure = std::move(failure);
    m_changed.notify_all();
}

} // namespace rockyard
