#pragma once

#include "core/remote/Exchange.h"
#include "core/remote/Link.h"

#include <memory>

namespace rockyard {

/// A running command. Dropping the last copy ends the command.
using Channel = std::shared_ptr<Exchange>;

struct CommandResult {
    int status = 0;
    QByteArray out;
    QByteArray err;

    /// The last lines of standard error, safe to show.
    QString complaint() const;
    /// Its output, or an Error with its complaint.
    QByteArray require(const QString& failure, const QString& advice) const;
    /// By a signal, as a session's commands are when sshd or the host goes down.
    bool wasKilled() const { return status > 128 && err.isEmpty(); }
};

struct LoginMethod {
    QString keyFingerprint; ///< Of the key that the host took, where we know it.
    bool usedPassword = false;
    bool usedOpenSsh = false;
    QString account; ///< USER@HOST, which an alias doesn't tell.
};

/// Runs commands on one host. Any thread may use it.
class Connection : public std::enable_shared_from_this<Connection> {
public:
    explicit Connection(QString hostName) : m_hostName(std::move(hostName)) {}
    virtual ~Connection() = default;
    Q_DISABLE_COPY_MOVE(Connection)

    const QString& hostName() const { return m_hostName; }
    const LoginMethod& loginMethod() const { return m_loginMethod; }
    virtual bool isAlive() const = 0;

    /// Returns at once. The channel keeps the connection open.
    Channel open(const Command& command);
    /// Runs a command to its end, with no input.
    CommandResult run(const Command& command, const std::stop_token& stop,
                      std::chrono::seconds limit = std::chrono::seconds(60));
    /// A stream to a port, as the host reaches it. Returns at once, and keeps the connection open.
    Link tunnel(const QString& host, int port);

protected:
    virtual std::shared_ptr<Exchange> start(const Command& command) = 0;
    virtual Link startTunnel(const QString& host, int port) = 0;
    void setLoginMethod(LoginMethod method) { m_loginMethod = std::move(method); }

private:
    QString m_hostName;
    LoginMethod m_loginMethod;
};

Unreachable lostConnection(const QString& hostName);
Error tooManySessions(const QString& hostName);

} // namespace rockyard
