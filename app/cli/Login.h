#pragma once

#include "app/cli/SharedOptions.h"
#include "app/cli/Syntax.h"
#include "core/launch/Containers.h"

namespace rockyard::cli {

/// Asks on the terminal. Without one it reads each secret from a line of standard input, and gives up on a wrong one.
Prompter consolePrompter(const Context& context, const QString& hostName, bool keepInKeychain = false);

/// On a terminal, logs in and asks for whatever that takes.
/// Elsewhere it does nothing, and the command's own login reports what is missing.
void settleLogin(const Context& context, const QString& hostName);

HostSession logInAndProbe(const Context& context, const QString& hostName);
/// Another's container only with --foreign.
Container namedContainer(const Context& context, const HostSession& host, const OneContainer& options);

} // namespace rockyard::cli
