#pragma once

#include "app/cli/Syntax.h"
#include "core/base/Json.h"
#include "core/jobs/JobLog.h"

namespace rockyard::cli {

struct OneJob : CommandOptions {
    const QString& job = syntax.text("ID", "The job's id", {.required = true});
};
struct SomeJobs : OneJob {
    const bool& all = syntax.flag("--all", "Include all runs that were submitted together with this one");
};
Job namedJob(const Context& context, const OneJob& options);
std::vector<Job> namedJobs(const Context& context, const SomeJobs& options);
/// What has ended can't change, so it is shown even with its host away.
Job latestOf(const Context& context, const QString& id);

Json jobJson(const Job& job);
/// With --json, the whole result. The diagnosis is left to describeDiagnosis otherwise.
void printReport(const Context& context, const Job& job);
QString describeDiagnosis(const Job& job);

/// What differs from the last good build of its recipe. Empty unless it has failed, and there is one.
QStringList describeChangesOf(const Context& context, const Job& job);

/// Both say so when the connection drops, and that the job goes on if they are interrupted.
Job followToEnd(const Context& context, const Job& job, const LogSink& sink);
/// On standard error: the steps if that is a terminal, and the log if not. Prints the report, and gives the exit
/// status.
int watchToEnd(const Context& context, Job job, bool showsLog);

} // namespace rockyard::cli
