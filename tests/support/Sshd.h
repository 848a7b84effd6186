#pragma once

#include "tests/support/Lab.h"

namespace rockyard::lab {

/// A real sshd of the test's own on the host `desktop`, for settings that no lab host has. It takes the lab's key.
class Sshd {
public:
    /// `settings` come first in its configuration, where they win.
    Sshd(const Desktop& desktop, const QString& settings = {});
    ~Sshd();
    Q_DISABLE_COPY_MOVE(Sshd)

    QString port() const { return QString::number(m_port); }
    /// The lines for an ssh configuration that make `alias` lead here.
    QString block(const QString& alias) const;
    QString log() const;
    /// These give the processes that got the signal. Only sshd's own get it, not the commands that it runs.
    std::vector<pid_t> signalSessions(int signal) const;
    std::vector<pid_t> signalAll(int signal) const;
    /// Ends it with all its sessions, and starts it again.
    void restart();
    /// The public half.
    static QString hostKey();

private:
    int m_port;
    QString m_logPath;
    QProcess m_process;
};

/// A real ssh-agent, which SSH_AUTH_SOCK names while this lives.
class Agent {
public:
    Agent(const Desktop& desktop, const QStringList& keyFiles);
    ~Agent();
    Q_DISABLE_COPY_MOVE(Agent)

    qint64 processId() const { return m_process.processId(); }

private:
    QProcess m_process;
};

/// Makes a key with ssh-keygen, and returns its path.
QString makeKey(const Desktop& desktop, const QString& name, const QStringList& options = {"-t", "ed25519"});
QString fingerprintOf(const QString& keyFile);

/// The next one-time code of a user of the lab's guarded sshd.
QString nextCode(const QString& user);

} // namespace rockyard::lab
