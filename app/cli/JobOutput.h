#pragma once

#include "app/cli/Syntax.h"
#include "core/base/Json.h"
#include "core/jobs/JobLog.h"

namespace rockyard::cli {

Json jobJson(const Job& job);
/// With --json, the whole result. The diagnosis is left to describeDiagnosis otherwise.
void printReport(const Context& context, const Job& job);
QString describeDiagnosis(const Job& job);

/// Both say so when the connection drops, and that the build goes on if they are interrupted.
Job followToEnd(const Context& context, const Job& job, const LogSink& sink);
/// On standard error: the steps if that is a terminal, and the log if not. Prints the report, and gives the exit
/// status.
int watchToEnd(const Context& context, Job job, bool showsLog);

} // namespace rockyard::cli
