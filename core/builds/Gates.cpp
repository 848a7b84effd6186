#include "core/builds/Gates.h"

#include "core/base/Text.h"
#include "core/builds/Preflight.h"
#include "core/images/ImageNames.h"
#include "core/inventory/Inventory.h"

namespace rockyard {

BuildRequest BuildGate::passed(BuildRequest request) const
{
    request.awaitsReview &= kind != Kind::Review;
    request.mayOutlastReservation |= kind == Kind::Reservation;
    request.replacesName |= kind == Kind::NameTaken;
    return request;
}

BuildGate nextGate(Services& services, const BuildRequest& request, const std::stop_token& stop,
                   const Prompter& prompter)
{
    using Kind = BuildGate::Kind;
    if (request.awaitsReview) {
        return {Kind::Review,
                {tr("%1 came from a file, and must be reviewed before it runs on %2.")
                     .arg(request.recipe.name, request.host),
                 tr("Open it on the Recipes page to review it.")}};
    }
    if (const auto late = reservationWarning(services, request.host, request.recipe.name);
        late && !request.mayOutlastReservation) {
        return {Kind::Reservation, {*late, tr("The build is lost if your reservation ends before it does.")}};
    }
    connectTo(services, request.host, stop, prompter);
    try {
        const PreparedBuild build = prepareBuild(services, request, stop);
        const bool isQuiet = build.cautions.isEmpty() && !build.forecast.isWorthShowing();
        const Kind passable = isQuiet ? Kind::Open : Kind::Changes;
        return {build.isShortOfDisk ? Kind::DiskShort : passable,
                {build.cautions.join(' '), build.forecast.hasNewBase ? build.forecast.changes.front() : QString()},
                build};
    } catch (const ImageNameTaken& taken) {
        return {Kind::NameTaken, taken};
    } catch (const DiskFull& full) {
        return {Kind::DiskFull, full};
    }
}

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
        if (job.build.lock.recipe == recipeName && job.state == JobState::Succeeded && job.partOf.isEmpty()) {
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
