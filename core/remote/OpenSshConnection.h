#pragma once

#include "core/remote/LocalCommand.h"
#include "core/remote/OpenSshMaster.h"

#include <atomic>
#include <semaphore>
#include <thread>

namespace rockyard {

/// Runs commands through the control socket of the system's ssh, for logins that libssh can't do.
class OpenSshConnection : public Connection {
public:
    /// Logs in on the calling thread.
    OpenSshConnection(const SshSettings& settings, LoginDialogue& dialogue);
    /// Shares the login that the user's own ssh holds open at its ControlPath.
    explicit OpenSshConnection(const SshSettings& settings);
    static bool canShareLogin(const SshSettings& settings, const std::stop_token& stop);

    bool isAlive() const override;

protected:
    std::shared_ptr<Exchange> start(const Command& command) override;
    Link startTunnel(const QString& host, int port) override;

private:
    QStringList client(const QStringList& options) const;
    void carry(Exchange& exchange, const Waker& waker);
    /// Gives its status, or nothing if it doesn't end in time.
    std::optional<int> runBriefly(const QString& line, std::chrono::seconds limit, const std::stop_token& stop) const;
    void watchSharedLogin(const std::stop_token& stop);

    std::unique_ptr<OpenSshMaster> m_master;
    QString m_socketPath;
    std::atomic<bool> m_answers = true;
    /// Two short of sshd's usual limit, so that there is a session left to end a command with.
    std::counting_semaphore<> m_sessions{8};
    std::jthread m_watch;
    CommandThreads m_threads;
};

} // namespace rockyard
