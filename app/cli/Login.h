#pragma once

#include "app/cli/Commands.h"

namespace rockyard::cli {

/// On a terminal, asks for the fingerprint or the passphrase that the login to this host needs.
/// Elsewhere it does nothing, and the command's own login reports what is missing.
void settleLogin(const Context& context, const QString& hostName);

} // namespace rockyard::cli
