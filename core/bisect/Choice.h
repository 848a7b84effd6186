#pragma once

#include "core/bisect/Bisection.h"

namespace rockyard {

struct BisectChoice {
    QString next; ///< Empty when no further trial would tell more.
    QStringList suspects;
};

/// As `git bisect` chooses, which runs on this computer. The trials of the two ends don't count.
BisectChoice chooseNextVersion(const History& history, const std::vector<Trial>& tried, const std::stop_token& stop);

} // namespace rockyard
