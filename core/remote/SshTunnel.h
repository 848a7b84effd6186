#pragma once

#include "core/remote/Link.h"

#include <libssh/libssh.h>

#include <poll.h>

namespace rockyard {

/// Carries a link's bytes over a session to a port that its host can reach. It belongs to the connection's thread.
class SshTunnel {
public:
    struct Request {
        QString host;
        int port = 0;
        LinkEnds ends;
    };

    SshTunnel(ssh_session session, Request request);
    ~SshTunnel();
    Q_DISABLE_COPY_MOVE(SshTunnel)

    /// Does all that can be done without waiting.
    void advance();
    bool isDone() const { return m_done; }
    /// What, apart from the session's traffic, lets it advance again.
    pollfd interest() const;

private:
    void send();
    void receive();

    ssh_session m_session;
    Request m_request;
    ssh_channel m_channel;
    QByteArray m_undelivered;
    bool m_open = false;
    bool m_endSent = false;
    bool m_done = false;
};

} // namespace rockyard
