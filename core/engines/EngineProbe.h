#pragma once

#include "core/base/Text.h"
#include "core/model/HostFacts.h"

namespace rockyard {

/// The first of `candidates` (docker, podman) that the probe found working.
/// Throws an Error that says what is in the way if there is none.
EngineFacts readEngineFacts(const Sections& probe, const QStringList& candidates, const QString& hostName);

} // namespace rockyard
