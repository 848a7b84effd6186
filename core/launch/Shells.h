#pragma once

#include "core/probe/Probe.h"

namespace rockyard {

struct ShellRequest {
    QString container; ///< It must be running. Empty for the host itself.
    bool asRoot = false;
    QStringList command; ///< Empty for the best shell that there is.
    std::optional<TerminalSize> terminal;
};

/// Dropping the channel hangs the shell up; a lost connection leaves a container's programs running.
Channel openShell(const HostSession& host, const ShellRequest& request);

/// A shell that outlasts a lost connection and the app, in a tmux server of its own where the host has tmux.
class KeptShell {
public:
    enum class Start { Plain, Kept, Resumed };
    struct Attached {
        Channel channel;
        Start start = Start::Plain;
    };

    KeptShell();
    explicit KeptShell(QString server) : m_server(std::move(server)) {}

    const QString& server() const { return m_server; }

    /// Goes back to the shell if it still runs, and otherwise starts one.
    Attached attach(const HostSession& host, const ShellRequest& request, const std::stop_token& stop) const;
    /// What has scrolled off its screen, with colours. tmux draws only the end of a flood, so the terminal lacks some.
    std::optional<QByteArray> history(Connection& connection, const std::stop_token& stop) const;
    /// The names of those that run in it.
    QStringList programs(const HostSession& host, const ShellRequest& request, const std::stop_token& stop) const;
    /// Hangs the shell up, and ends the server.
    void close(Connection& connection, const std::stop_token& stop) const;
    /// After the shell has ended: gives its history and last screen, and ends the server.
    std::optional<QByteArray> finish(Connection& connection, const std::stop_token& stop) const;

private:
    QString m_server;
};

} // namespace rockyard
