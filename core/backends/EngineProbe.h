#pragma once

#include "core/base/Text.h"
#include "core/model/HostFacts.h"

namespace rockyard {

/// The login's own, with 0 for no limit.
struct ProcessLimits {
    quint64 capabilities = 0; ///< Those that root would have.
    qint64 mostFiles = 0;
    qint64 mostProcesses = 0;
    qint64 pidMax = 0;
    qint64 mostLockedBytes = 0;
};

/// The first of `candidates` (docker, podman) that the probe found working.
/// Throws an EngineProblem that says what is in the way if there is none.
EngineFacts readEngineFacts(const Sections& probe, const QStringList& candidates, const QString& hostName,
                            const ProcessLimits& limits = {});

/// The engine gave no answer in time, as on a host that is overloaded. That may pass by itself.
bool hasTimedOut(const EngineProblem& problem);

} // namespace rockyard
