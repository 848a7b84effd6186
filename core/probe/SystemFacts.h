#pragma once

#include "core/base/Text.h"
#include "core/model/HostFacts.h"

namespace rockyard {

/// Reads the output of probe/gpus.sh and probe/system.sh. `engines` are those that the script tried.
HostFacts readHostFacts(const Sections& probe, const QStringList& engines, const QString& hostName);

} // namespace rockyard
