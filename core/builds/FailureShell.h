#pragma once

#include "core/builds/Build.h"
#include "core/launch/ShellAccess.h"

/// A shell in the state of the step at which a build failed. No builder keeps that, so a job of its own makes it again,
/// from the cache.
namespace rockyard {

inline constexpr const char* sourceFolder = "/src";

enum class Moment { AtFailure, BeforeStep };

/// False for a failure before the first step, such as that of a pull.
bool hasFailureShell(const Job& job);

struct FailureState {
    bool isReady = false;
    QString step;
    qint64 seconds = 0; ///< That the step ran for, and may again.
};
FailureState findFailureState(Services& services, const Job& job, Moment moment, const std::stop_token& stop);

/// Returns once the state is there. `report` gets the job that makes it, which goes on without us and is joined by the
/// next call.
ShellTarget shellAtFailure(Services& services, const Job& job, Moment moment,
                           const std::function<void(const Job&)>& report, const std::stop_token& stop);

QString failureContainerName(const QString& jobId, Moment moment);
/// Empty for a shell that is at no failure.
QString failedJobOf(const ShellTarget& target);

} // namespace rockyard
