#pragma once

#include "core/remote/Connection.h"
#include "core/remote/LoginDialogue.h"

namespace rockyard {

class SshSession;

/// Tries the methods that the host offers, in the configured order, until it wants no more.
/// Throws NeedsOpenSsh where only the system's client could get further.
LoginMethod logIn(const SshSession& session, LoginDialogue& dialogue);

/// What to try after a host has refused a login.
QString refusedLoginAdvice();

} // namespace rockyard
