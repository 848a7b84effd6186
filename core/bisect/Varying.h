#pragma once

#include "core/bisect/Bisection.h"
#include "core/builds/Build.h"

/// What it means to vary a base, ROCm or a component: which versions there are, and how each is built.
namespace rockyard {

/// Throws unless the good version comes before the bad one.
History historyToBisect(Services& services, const BisectRequest& request, const std::stop_token& stop);

BuildRequest buildOfVersion(const Services& services, const Bisection& bisection, const QString& version,
                            const std::stop_token& stop);

struct BisectProposal {
    QString varied;
    QString good; ///< Empty where the builds don't tell.
    QString bad;
    bool differs = false;
};
/// All that can be varied in the bad build. What differs from the good one comes first, led by what has failed.
std::vector<BisectProposal> proposeBisections(const std::optional<Job>& good, const Job& bad);

} // namespace rockyard
