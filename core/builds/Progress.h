#pragma once

#include "core/model/Job.h"

namespace rockyard {

struct Progress {
    int stepsEnded = 0;
    int steps = 0;
    /// Nothing while a step to come has never run, or one takes much longer than it did.
    std::optional<qint64> secondsLeft;

    /// "Step 7 of 19, about 12 min left".
    QString describe() const;
    /// "12 min left", or "7 of 19".
    QString describeBriefly() const;
};

/// `history` has the newest job first.
Progress progressOf(const Job& job, const std::vector<Job>& history);

} // namespace rockyard
