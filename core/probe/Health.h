#pragma once

#include "core/model/Host.h"
#include "core/model/HostFacts.h"

namespace rockyard {

struct HealthIssue {
    QString id;         ///< For scripts: it stays the same when the words change.
    bool blocks = true; ///< Builds or GPU work can't run until it is mended.
    QString summary;
    QString advice;
    QString fix; ///< A command to run on the host, if there is one.
    QString detail;
};

/// Those that block come first.
std::vector<HealthIssue> checkHealth(const HostFacts& facts);

/// Says so if the reservation has ended, or ends within a day.
std::optional<HealthIssue> checkReservation(const Host& host, const QDateTime& now);

} // namespace rockyard
