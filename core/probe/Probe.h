#pragma once

#include "core/inventory/Services.h"
#include "core/probe/Health.h"
#include "core/probe/LiveUse.h"

namespace rockyard {

/// A connection, and what was true of its host a moment ago.
struct HostSession {
    std::shared_ptr<Connection> connection;
    HostFacts facts;

    Command engineCall(const QStringList& arguments) const;
    /// Runs the named script in a container. `options` are those of the engine's exec.
    Command callInside(const QString& container, const QStringList& options, const QString& script,
                       const QStringList& arguments) const;
    /// Calls the engine's client. If that fails, throws an Error that says it could not `purpose`.
    QByteArray askEngine(const QStringList& arguments, const QString& purpose, const std::stop_token& stop) const;
    /// The same, for any command. Rootless Podman may copy a whole image before its first container starts.
    QByteArray askThroughScript(const Command& command, const QString& purpose, const std::stop_token& stop,
                                std::chrono::minutes limit = std::chrono::minutes(30)) const;
};

/// Logs in if need be, and probes in one round trip.
HostSession probeHostNow(Services& services, const QString& name, const std::stop_token& stop);

/// With the facts of an earlier probe on this connection, if it found an engine. They serve for calling that engine,
/// but flags need refreshForLaunch.
std::optional<HostSession> connectIfProbed(Services& services, const QString& name, const std::stop_token& stop);
/// The same, and probes if there are none.
HostSession probeHostOnce(Services& services, const QString& name, const std::stop_token& stop);
/// Probes all but the engine again, which is most of a probe's time.
HostSession refreshForLaunch(const HostSession& recent, const std::stop_token& stop);

/// A probe for showing: either facts, or an error, which may be a question that the user can answer.
struct ProbeResult {
    QString hostName;
    std::shared_ptr<const HostFacts> facts;
    LiveUse use;
    std::vector<HealthIssue> health;
    LoginMethod login;
    std::weak_ptr<Connection> connection;
    std::optional<Error> error;
    std::optional<LoginQuestion> question;
    bool unreachable = false; ///< The error may pass by itself, so another try does no harm.
};

ProbeResult probeHost(Services& services, const Host& host, const std::stop_token& stop);

/// Probes many at a time, and hands each result to `report` on the thread that got it. Remembers which key each
/// host took.
void probeHosts(Services& services, const std::vector<Host>& hosts,
                const std::function<void(const ProbeResult&)>& report, const std::stop_token& stop);

/// One small round trip, and another to name containers that `earlier` doesn't know.
LiveUse refreshLiveUse(Connection& connection, const HostFacts& facts, const LiveUse& earlier,
                       const std::stop_token& stop);

/// How long to wait before the next try, after that many failures in a row.
std::chrono::seconds reconnectDelay(int failures);

/// The script of probeHost, and that of refreshLiveUse.
Command probeCommand(const Host& host);
Command liveUseCommand(const std::vector<Gpu>& resting = {});

} // namespace rockyard
