#pragma once

#include "core/base/Text.h"
#include "core/hosts/Services.h"
#include "core/model/HostFacts.h"
#include "core/remote/KnownHosts.h"
#include "core/remote/SshLogin.h"

namespace rockyard {

/// A connection, and what was true of its host a moment ago.
struct HostSession {
    std::shared_ptr<Connection> connection;
    HostFacts facts;

    /// Calls the engine's client. If that fails, throws an Error that says it could not `purpose`.
    QByteArray askEngine(const QStringList& arguments, const QString& purpose, const std::stop_token& stop) const;
};

/// Logs in if need be, and probes in one round trip.
HostSession openHost(Services& services, const QString& name, const std::stop_token& stop);

/// A probe for showing: either facts, or an error, which may be a question that the user can answer.
struct ProbeResult {
    QString hostName;
    std::optional<HostFacts> facts;
    std::optional<Error> error;
    std::optional<UnknownHostKey> unknownKey;
    std::optional<LockedKey> lockedKey;
};

ProbeResult probeHost(Services& services, const QString& name, const std::stop_token& stop);

} // namespace rockyard
