#pragma once

#include "core/remote/KnownHosts.h"
#include "core/remote/SshSocket.h"

#include <libssh/libssh.h>

#include <functional>

namespace rockyard {

/// A non-blocking libssh session whose host key has been verified. One thread uses it at a time.
class SshSession {
public:
    SshSession(const SshSettings& settings, const std::stop_token& stop);

    ssh_session handle() const { return m_handle.session; }
    const SshSettings& settings() const { return m_settings; }
    /// Grows whenever the host sends anything.
    quint64 packetsReceived() const { return m_packets.in_packets; }

    /// Repeats a libssh call until it gives something other than `again`, within the time allowed for connecting.
    int await(const std::function<int()>& call, int again, const std::stop_token& stop) const;
    /// Sleeps until the socket or `otherDescriptor` is ready, or `milliseconds` pass.
    void waitForTraffic(int milliseconds, int otherDescriptor = -1) const;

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

    HostKey serverKey() const;

    SshSettings m_settings;
    KnownHosts m_knownHosts;
    SshSocket m_socket;
    ssh_counter_struct m_packets{};
    Handle m_handle;
};

} // namespace rockyard
