#pragma once

#include "core/model/Job.h"

namespace rockyard {

struct Difference {
    QString what;
    QString first; ///< Empty where that build has no such thing.
    QString second;

    bool differs() const { return first != second; }
};

/// Two builds side by side: how they went, their components, and those packages that differ.
std::vector<Difference> compareJobs(const Job& first, const Job& second);

} // namespace rockyard
