#pragma once

#include "app/cli/Syntax.h"
#include "core/remote/Connection.h"

namespace rockyard::cli {

/// The size of our terminal, if both standard input and output are one.
std::optional<TerminalSize> ownTerminal();

/// Joins our standard streams to a running command until it ends, and returns its status.
/// With `captured`, its output is gathered there and not printed.
int attach(const Channel& channel, QByteArray* captured, const std::stop_token& stop);
/// None with --json.
std::optional<TerminalSize> terminalFor(const Context& context);
/// With --json, the output and the status become the result.
int attachAndReport(const Context& context, const Channel& channel);

} // namespace rockyard::cli
