#pragma once

#include "core/model/Host.h"

namespace rockyard {

/// Reads `[USER@]ADDRESS[:PORT]`, or a whole ssh command as people paste it. Of its options, only the port, the user,
/// the key and the jump hosts count.
Host readAddressOrSshLine(const QString& text);

} // namespace rockyard
