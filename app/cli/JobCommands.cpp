#include "app/cli/Commands.h"
#include "app/cli/Console.h"
#include "app/cli/JobOutput.h"
#include "app/cli/RunOutput.h"
#include "core/jobs/Jobs.h"
#include "core/runs/Revisit.h"
#include "core/runs/RunStatus.h"
#include "core/runs/Submissions.h"

#include <unistd.h>

namespace rockyard::cli {
namespace {

int reportJob(const Context& context, const Job& job, const QString& sentence)
{
    return printResult(context, jobJson(job), sentence.arg(job.id));
}

struct WatchOptions : OneJob {
    const bool& log = syntax.flag("--log", "Print a build's full log instead of the list of steps, even on a terminal");
};

int jobWatch(const Context& context, const WatchOptions& options)
{
    const Job job = namedJob(context, options);
    if (job.kind != runKind) {
        return watchToEnd(context, job, options.log);
    }
    const std::vector<Job> parts = followRuns(context, teamOf(context.services, job));
    if (context.json) {
        printJson(runJson(*std::ranges::find(parts, job.id, &Job::id)));
    }
    return exitStatusOf(parts);
}

int jobList(const Context& context)
{
    const JobListing listing =
        listJobs(context.services, context.stop, context.json ? JobDetail::Whole : JobDetail::Brief);
    stopPartnersOfFailed(context.services, listing.jobs, context.stop);
    for (const Error& problem : listing.problems) {
        printNote(problem.summary() + " Its jobs are listed with their last known state.");
    }
    QList<QStringList> rows{{"ID", "HOST", "RECIPE OR COMMAND", "STATE", "IMAGE"}};
    for (const Job& job : listing.jobs) {
        const QString command = describeValues(job.run.varied) + ' ' + describeCommand(job.run);
        rows << (job.kind == runKind
                     ? QStringList{job.id, job.host, command.simplified().left(60), runStateName(job), job.run.image}
                     : QStringList{job.id, job.host, job.build.lock.recipe,
                                   stateName(job.state) + (job.isQueued() ? " (queued)" : ""), job.build.image});
    }
    return printResult(context, context.json ? toJsonArray(listing.jobs, jobJson) : Json(), rows);
}

int jobShow(const Context& context, const OneJob& options)
{
    const Job job = latestOf(context, options.job);
    if (job.kind == runKind) {
        catchUpWithOthers(context.services, job, context.stop);
        return printRun(context, job);
    }
    printReport(context, job);
    if (job.diagnosis && !context.json) {
        printLine('\n' + describeDiagnosis(job));
        std::ranges::for_each(describeChangesOf(context, job), printLine);
    }
    return 0;
}

struct LogOptions : OneJob {
    const bool& follow = syntax.flag("--follow", "Keep printing until the job ends");
};

int jobLogs(const Context& context, const LogOptions& options)
{
    const Job job = namedJob(context, options);
    QByteArray log;
    const LogSink sink = context.json ? [&log](const QByteArray& bytes) { log += bytes; } : logWriter(STDOUT_FILENO);
    if (options.follow) {
        followToEnd(context, job, sink);
    } else {
        readLog(context.services, job, 0, sink, context.stop);
    }
    if (context.json) {
        printJson({{"id", job.id}, {"log", QString::fromUtf8(log)}});
    }
    return 0;
}

int jobCancel(const Context& context, const SomeJobs& options)
{
    if (const std::vector<Job> jobs = namedJobs(context, options); jobs.size() > 1) {
        cancelRuns(context.services, jobs, context.stop);
        const std::vector<Job> ended = namedJobs(context, options);
        return printResult(context, toJsonArray(ended, jobJson), "The runs have ended: " + countStates(ended) + '.');
    }
    const Job job = cancelJob(context.services, namedJob(context, options), context.stop);
    return reportJob(context, job,
                     job.state == JobState::Cancelled ? "Job %1 is cancelled."
                                                      : "Job %1 had already ended: " + stateName(job.state) + '.');
}

int jobStart(const Context& context, const OneJob& options)
{
    const Job job = startJobNow(context.services, namedJob(context, options), context.stop);
    return reportJob(context, job,
                     job.isRunning() ? "Job %1 is not waiting for other builds." : "Job %1 has already ended.");
}

int jobRemove(const Context& context, const SomeJobs& options)
{
    const std::vector<Job> jobs = namedJobs(context, options);
    if (jobs.size() > 1 && std::ranges::any_of(jobs, &Job::isRunning)) {
        throw Error("Some of these runs have not ended, so none was deleted.",
                    "Cancel them first, or wait for them to finish.");
    }
    requireNoShellIn(context.services, jobs, context.stop);
    for (const Job& job : jobs) {
        removeJob(context.services, job, context.stop);
    }
    if (jobs.size() > 1) {
        return printResult(context, toJsonArray(jobs, jobJson),
                           QString("Deleted %1 runs, with their logs and their outputs.").arg(jobs.size()));
    }
    return reportJob(context, jobs[0],
                     jobs[0].kind == runKind ? "Deleted run %1, with its log and its outputs."
                                             : "Deleted the log and the record of job %1.");
}

} // namespace

void declareJobCommands(Syntax jobs)
{
    jobs.command("list", "List the jobs of all hosts", jobList);
    jobs.command("show", "Print a job's report", jobShow);
    jobs.command("logs", "Print a job's log", jobLogs);
    jobs.command("cancel", "Stop a job; a run is interrupted first, and gets a minute to save its work", jobCancel);
    jobs.command("watch", "Follow a job until it ends, as build and submit do", jobWatch);
    jobs.command("start", "Start a queued build without waiting for its turn", jobStart);
    jobs.command("remove", "Delete a job's log and record, and a run's outputs; a build's image stays", jobRemove);
}

} // namespace rockyard::cli
