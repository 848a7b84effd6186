#pragma once

#include "app/cli/Commands.h"

namespace rockyard::cli {

struct CommandLine {
    Options options;
    Handler handler = nullptr; ///< Null once help or a complaint has been printed.
    int exitStatus = 0;        ///< For that case.
};

CommandLine parseCommandLine(QStringList arguments);

} // namespace rockyard::cli
