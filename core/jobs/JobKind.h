#pragma once

#include "core/base/Text.h"
#include "core/inventory/Services.h"
#include "core/logs/Diagnoser.h"

namespace rockyard {

/// What one kind of job makes of its folder and its log.
struct JobKind {
    /// The job has its state, and if it was interrupted the reason. `events` are the lines of that file.
    void (*readStatus)(Job& job, const Fields& status, const QStringList& events) = nullptr;
    /// It ran when it was last seen, and now its folder is missing.
    void (*noteLoss)(Job& job) = nullptr;
    Diagnosis (Diagnoser::*explain)(const Job& job, const LogFile& log, const std::stop_token& stop) const = nullptr;
    bool outlivesSignals = false; ///< Its containers do, so a cancel ends them first.
    /// For a kind that winds up by itself, in the place of ending it at once. It returns when the job has ended.
    void (*interrupt)(Services& services, const Job& job, const std::stop_token& stop) = nullptr;
    bool yields = true;    ///< It runs at the lowest priority.
    bool keepsLog = false; ///< Its log is a result, so it does not expire.
};

/// core/JobKinds.cpp names them, since it may include any folder. Throws for one that only a newer Rockyard knows.
JobKind kindOf(const Job& job);

} // namespace rockyard
