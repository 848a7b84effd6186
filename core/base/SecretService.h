#pragma once

#include <QString>

namespace rockyard {

/// Whether the desktop's keychain has this secret of QtKeychain's, but would have to be unlocked for it.
bool isLockedInKeychain(const QString& service, const QString& name);

} // namespace rockyard
