#pragma once

#include "core/remote/Connection.h"
#include "core/remote/KnownHosts.h"

#include <libssh/libssh.h>

#include <functional>
#include <poll.h>

namespace rockyard {

/// The port closed before a word of SSH, as a busy sshd does. It is worth another try.
class TurnedAway : public Unreachable {
public:
    using Unreachable::Unreachable;
};

/// The connection closed in the middle of a login, with no word of why. PAM refuses like that, and so does a network.
class LoginCut : public Error {
public:
    using Error::Error;
};

/// A non-blocking libssh session whose host key has been verified. One thread uses it at a time.
class SshSession {
public:
    /// `jumpHost` is null for a host that is reached directly.
    SshSession(const SshSettings& settings, const KnownHosts& knownHosts, const std::shared_ptr<Connection>& jumpHost,
               LoginDialogue& dialogue);

    ssh_session handle() const { return m_handle.session; }
    const SshSettings& settings() const { return m_settings; }
    /// Grows whenever the host sends anything.
    quint64 packetsReceived() const { return m_packets.in_packets; }

    /// Repeats a libssh call until it gives something other than `again`, within the time allowed for connecting.
    int await(const std::function<int()>& call, int again, const std::stop_token& stop,
              std::chrono::seconds extraTime = {}) const;
    /// Sleeps until the socket or one of `others` is ready, or `milliseconds` pass.
    void waitForTraffic(int milliseconds, std::vector<pollfd> others = {}) const;

private:
    /// Depending on how a session ends, libssh may or may not close the descriptor it was given.
    struct Handle {
        explicit Handle(int socket);
        ~Handle();
        Q_DISABLE_COPY_MOVE(Handle)

        ssh_session session = ssh_new();
        int original;
        int lent;
    };

    PublicKey serverKey() const;
    [[noreturn]] void throwConnectFailure(const std::shared_ptr<Connection>& jumpHost) const;

    SshSettings m_settings;
    Link m_link;
    ssh_counter_struct m_packets{};
    Handle m_handle;
};

} // namespace rockyard
