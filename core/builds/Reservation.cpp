#include "core/builds/Reservation.h"

#include "core/base/Text.h"
#include "core/inventory/Inventory.h"

namespace rockyard {

std::optional<QString> reservationWarning(const Services& services, const QString& hostName, const QString& recipeName,
                                          const QDateTime& now)
{
    constexpr qint64 unknownBuildSeconds = 4LL * 3600;
    const Host host = storedHost(services, hostName);
    if (!host.reservedUntil.isValid()) {
        return std::nullopt;
    }
    const qint64 left = now.secsTo(host.reservedUntil);
    if (left <= 0) {
        return tr("Your reservation of %1 ended on %2.").arg(host.name, formatReservationEnd(host.reservedUntil));
    }
    std::optional<qint64> longest;
    for (const Job& job : services.database.jobs()) {
        if (job.lock.recipe == recipeName && job.state == JobState::Succeeded) {
            longest = std::max(longest.value_or(0), job.startedAt.secsTo(job.finishedAt));
        }
    }
    if (longest.value_or(unknownBuildSeconds) < left) {
        return std::nullopt;
    }
    return tr("Your reservation of %1 ends in %2, and %3.")
        .arg(host.name, formatDuration(left),
             longest ? tr("%1 has taken %2 to build").arg(recipeName, formatDuration(*longest))
                     : tr("a first build of %1 can take hours").arg(recipeName));
}

} // namespace rockyard
