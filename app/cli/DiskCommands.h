#pragma once

#include "app/cli/Syntax.h"
#include "core/images/DiskSpace.h"

namespace rockyard::cli {

/// The first few things that could be freed on the host, and the commands that do it.
QString describeReclaimable(const Context& context, const QString& hostName);

} // namespace rockyard::cli
