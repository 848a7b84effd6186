#pragma once

#include "app/cli/Syntax.h"

namespace rockyard::cli {

CommandLine parseCommandLine(QStringList arguments);

} // namespace rockyard::cli
