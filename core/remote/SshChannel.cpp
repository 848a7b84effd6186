#include "core/remote/SshChannel.h"

#include "core/base/LogFilter.h"
#include "core/remote/Connection.h"

namespace rockyard {

SshChannel::SshChannel(ssh_session session, std::shared_ptr<Exchange> exchange, QString hostName)
    : m_session(session), m_exchange(std::move(exchange)), m_hostName(std::move(hostName)),
      m_size(m_exchange->terminalSize())
{
    m_callbacks.size = sizeof m_callbacks;
    m_callbacks.userdata = this;
    m_callbacks.channel_exit_status_function = [](ssh_session, ssh_channel, int status, void* self) {
        static_cast<SshChannel*>(self)->m_status = status;
    };
    m_callbacks.channel_close_function = [](ssh_session, ssh_channel, void* self) {
        static_cast<SshChannel*>(self)->m_closedByHost = true;
    };
}

SshChannel::~SshChannel()
{
    release();
}

void SshChannel::release()
{
    if (m_channel) {
        ssh_remove_channel_callbacks(m_channel, &m_callbacks);
        ssh_channel_free(std::exchange(m_channel, nullptr));
    }
}

void SshChannel::fail(const std::exception_ptr& failure)
{
    m_exchange->fail(failure);
    m_state = State::Done;
}

void SshChannel::advance()
{
    if (m_exchange->isAbandoned() && m_state == State::Running && !m_closedByHost) {
        // A silent command outlives its channel, and holds on to one of the host's few sessions.
        ssh_channel_request_send_signal(m_channel, "TERM");
        m_giveUpAt = Clock::now() + std::chrono::seconds(1);
        m_state = State::Ending;
    }
    // We wait for the host's answer, or a program that is quitting could drop the signal unsent.
    const bool ended = m_closedByHost || (m_state == State::Ending && Clock::now() > m_giveUpAt);
    if (m_exchange->isAbandoned() && (ended || m_state == State::Queued)) {
        m_state = State::Done;
    }
    if (m_state == State::Queued && Clock::now() >= m_nextTry) {
        m_channel = ssh_channel_new(m_session);
        ssh_set_channel_callbacks(m_channel, &m_callbacks);
        m_state = State::Opening;
    }
    if (m_state == State::Opening) {
        open();
    }
    if (m_state == State::AskingForTerminal) {
        awaitRequest(m_size ? ssh_channel_request_pty_size(m_channel, "xterm-256color", m_size->columns, m_size->rows)
                            : SSH_OK,
                     State::Starting);
    }
    if (m_state == State::Starting) {
        awaitRequest(ssh_channel_request_exec(m_channel, m_exchange->loginShellLine().constData()), State::Running);
    }
    if (m_state == State::Running) {
        // Read before the buffers, since reading one may bring in the other's last bytes together with the close.
        const bool closed = m_closedByHost;
        if (!closed) {
            send();
        }
        const bool outputDrained = receive(StandardOutput);
        if (receive(StandardError) && outputDrained && closed) {
            m_exchange->finish(m_status);
            m_state = State::Done;
        }
    }
}

std::optional<qint64> SshChannel::takeSurvivor()
{
    if (m_state != State::Ending || Clock::now() < m_giveUpAt - std::chrono::milliseconds(700) ||
        m_exchange->processId() <= 1 || std::exchange(m_survivorTaken, true)) {
        return std::nullopt;
    }
    return m_exchange->processId();
}

void SshChannel::open()
{
    const int result = ssh_channel_open_session(m_channel);
    if (result == SSH_OK) {
        m_state = State::AskingForTerminal;
    } else if (result == SSH_ERROR && Clock::now() < m_createdAt + std::chrono::seconds(30)) {
        release();
        m_state = State::Queued;
        m_nextTry = Clock::now() + std::chrono::milliseconds(100);
    } else if (result == SSH_ERROR) {
        fail(std::make_exception_ptr(tooManySessions(m_hostName)));
    }
}

void SshChannel::awaitRequest(int result, State next)
{
    if (result == SSH_OK) {
        m_state = next;
    } else if (result == SSH_ERROR && ssh_is_connected(m_session) != 0) {
        fail(std::make_exception_ptr(Error(tr("%1 refused to start a command or a terminal.").arg(m_hostName),
                                           tr("Check that 'ssh -t HOST true' works for this account."),
                                           plainText(ssh_get_error(m_session)))));
    }
}

void SshChannel::send()
{
    if (const auto size = m_exchange->terminalSize(); size && size != m_size) {
        ssh_channel_change_pty_size(m_channel, size->columns, size->rows);
        m_size = size;
    }
    for (;;) {
        const QByteArray bytes = m_exchange->peekInput(std::min<quint32>(ssh_channel_window_size(m_channel), 32'000));
        const int written = bytes.isEmpty() ? 0 : ssh_channel_write(m_channel, bytes.constData(), bytes.size());
        if (written <= 0) {
            break;
        }
        m_exchange->consumeInput(written);
    }
    if (!m_endSent && m_exchange->inputHasEnded()) {
        ssh_channel_send_eof(m_channel);
        m_endSent = true;
    }
}

bool SshChannel::receive(Stream stream)
{
    std::array<char, 65536> buffer;
    while (m_exchange->wantsOutput()) {
        const int count = ssh_channel_read_nonblocking(m_channel, buffer.data(), buffer.size(), stream);
        if (count <= 0) {
            // Once the connection is lost, libssh withholds what it has received. That must not pass for the end.
            return count != SSH_ERROR || ssh_channel_poll(m_channel, stream) <= 0;
        }
        m_exchange->deliver(stream, {buffer.data(), count});
    }
    return false;
}

} // namespace rockyard
