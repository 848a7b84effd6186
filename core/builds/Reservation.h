#pragma once

#include "core/inventory/Services.h"

namespace rockyard {

/// A warning if a build of this recipe that starts at `now` would outlast the host's reservation. A recipe is
/// expected to take as long as its longest build so far, or four hours if it has had none.
std::optional<QString> reservationWarning(const Services& services, const QString& hostName, const QString& recipeName,
                                          const QDateTime& now = QDateTime::currentDateTimeUtc());

} // namespace rockyard
