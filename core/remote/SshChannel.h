#pragma once

#include "core/remote/Exchange.h"

#include <libssh/callbacks.h>
#include <libssh/libssh.h>

namespace rockyard {

/// Carries one command over a session, a step at a time. It belongs to the connection's thread.
class SshChannel {
public:
    SshChannel(ssh_session session, std::shared_ptr<Exchange> exchange, QString hostName);
    ~SshChannel();
    Q_DISABLE_COPY_MOVE(SshChannel)

    /// Does all that can be done without waiting.
    void advance();
    bool isDone() const { return m_state == State::Done; }
    /// True while we wait to ask again for a session, or for a dropped command to end.
    bool watchesClock() const { return m_state == State::Queued || m_state == State::Ending; }
    /// Gives, once, the process group of a dropped command that goes on. sshd signals none for root.
    std::optional<qint64> takeSurvivor();
    void fail(const std::exception_ptr& failure);

private:
    enum class State { Queued, Opening, AskingForTerminal, Starting, Running, Ending, Done };

    void open();
    void awaitRequest(int result, State next);
    void send();
    /// True when nothing is left to read for now.
    bool receive(Stream stream);
    void release();

    ssh_session m_session;
    std::shared_ptr<Exchange> m_exchange;
    QString m_hostName;
    ssh_channel m_channel = nullptr;
    ssh_channel_callbacks_struct m_callbacks{};
    State m_state = State::Queued;
    Clock::time_point m_createdAt = Clock::now();
    Clock::time_point m_nextTry;
    Clock::time_point m_giveUpAt;
    std::optional<TerminalSize> m_size;
    bool m_survivorTaken = false;
    bool m_endSent = false;
    bool m_closedByHost = false;
    int m_status = 255; ///< What ssh gives for a command that a signal ended.
};

} // namespace rockyard
