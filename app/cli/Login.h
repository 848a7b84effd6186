#pragma once

#include "app/cli/Commands.h"
#include "core/remote/SshLogin.h"

namespace rockyard::cli {

/// Reads the passphrase from standard input, with three tries on a terminal. Returns where it is kept.
Keep askAndUnlock(const Context& context, const QString& keyFile, Keep wish);

/// On a terminal, asks for the fingerprint or the passphrase that the login to this host needs.
/// Elsewhere it does nothing, and the command's own login reports what is missing.
void settleLogin(const Context& context, const QString& hostName);

} // namespace rockyard::cli
