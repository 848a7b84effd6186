#pragma once

#include "core/model/Job.h"

namespace rockyard {

struct FailedStep {
    QString title; ///< Empty if the log doesn't show which step it was.
    QStringList lines;
};

/// Picks the step that failed, and its own output, out of the plain text of any builder's log.
FailedStep findFailedStep(const QStringList& logLines, const std::vector<BuildStep>& steps);

} // namespace rockyard
