#pragma once

#include "app/cli/Syntax.h"
#include "core/base/Json.h"
#include "core/runs/RunRequest.h"

namespace rockyard::cli {

Json runJson(const Job& job);
/// For `job show`: its facts, its outputs, and the others of its sweep or of its hosts.
int printRun(const Context& context, const Job& job);

/// Tells standard error what a start is waiting for, but not too often.
std::function<void(const QString&)> startNotes();
/// Gives the runs as they are at its return, which unless `detaches` is at their end.
std::vector<Job> submitAndFollow(const Context& context, RunRequest request, bool detaches);
/// Shows the log of one run, or of its parts on several hosts, and for a sweep each run's end.
std::vector<Job> followRuns(const Context& context, std::vector<Job> runs);
/// That of the first to fail.
int exitStatusOf(const std::vector<Job>& runs);

} // namespace rockyard::cli
