#pragma once

#include "core/bisect/Bisection.h"

namespace rockyard {

/// One of the same request that has not ended.
std::optional<Bisection> findOpenBisection(const Folders& folders, const BisectRequest& request);
/// Lists the versions and stores the search, and builds nothing yet.
Bisection startBisection(Services& services, const BisectRequest& request, const std::stop_token& stop);

/// Another program of this computer carries that search on.
class BisectionTaken : public Error {
public:
    using Error::Error;
};

/// Goes on until it has ended or paused, and waits for a host that is away. `stop` leaves it as it is for the next
/// call.
Bisection continueBisection(Services& services, const QString& id, const std::function<void(const Bisection&)>& report,
                            const std::stop_token& stop);
/// Ends it with what is known so far, and cleans up.
Bisection stopBisection(Services& services, const QString& id, const std::stop_token& stop);
/// For one that has ended.
void removeBisection(Services& services, const QString& id, bool withJobs, const std::stop_token& stop);

} // namespace rockyard
