#pragma once

#include "core/builds/Build.h"

namespace rockyard {

/// What stands between a request and its job, in the order in which the user meets it.
struct BuildGate {
    enum class Kind {
        Review,      ///< The user has to see the recipe. Nothing of it has reached the host.
        Reservation, ///< It ends before the build would.
        NameTaken,
        DiskFull, ///< No answer opens this one.
        DiskShort,
        Changes, ///< There are cautions, or the build differs from the last.
        Open
    };
    Kind kind = Kind::Open;
    Error reason{{}, {}};
    PreparedBuild build; ///< From DiskShort on. Its job can be started as it is.

    /// The request after the user's yes, for the gates before DiskFull.
    BuildRequest passed(BuildRequest request) const;
};

/// The first gate that holds. Only after those of the review and the reservation does it log in.
BuildGate nextGate(Services& services, const BuildRequest& request, const std::stop_token& stop,
                   const Prompter& prompter = {});

/// A warning if a build of this recipe that starts at `now` would outlast the host's reservation. A recipe is
/// expected to take as long as its longest build so far, or four hours if it has had none.
std::optional<QString> reservationWarning(const Services& services, const QString& hostName, const QString& recipeName,
                                          const QDateTime& now = QDateTime::currentDateTimeUtc());

} // namespace rockyard
