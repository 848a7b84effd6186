#pragma once

#include "core/base/Text.h"
#include "core/model/Job.h"

namespace rockyard {

/// What one kind of job makes of its folder.
struct JobKind {
    /// The job has its state, and if it was interrupted the reason. `events` are the lines of that file.
    void (*readStatus)(Job& job, const Fields& status, const QStringList& events) = nullptr;
};

/// core/JobKinds.cpp names them, since it may include any folder. Throws for one that only a newer Rockyard knows.
JobKind kindOf(const Job& job);

} // namespace rockyard
