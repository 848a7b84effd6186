#include "app/cli/Console.h"
#include "app/cli/DiskCommands.h"
#include "app/cli/FleetOutput.h"
#include "app/cli/JobOutput.h"
#include "app/cli/Login.h"
#include "app/cli/RecipeReview.h"
#include "core/builds/Build.h"
#include "core/builds/Comparison.h"
#include "core/builds/FleetBuild.h"
#include "core/builds/Preflight.h"
#include "core/builds/Repeats.h"
#include "core/builds/Reservation.h"
#include "core/jobs/Jobs.h"
#include "core/recipes/RecipeLibrary.h"

#include <unistd.h>

namespace rockyard::cli {
namespace {

void printForecast(const Context& context, const PreparedBuild& build)
{
    const Forecast& forecast = build.forecast;
    const QStringList warnings = build.cautions + build.job.warnings;
    if (context.options.json) {
        printJson(QJsonObject{{"changes", QJsonArray::fromStringList(forecast.changes)},
                              {"compiled", QJsonArray::fromStringList(forecast.compiled)},
                              {"cached", QJsonArray::fromStringList(forecast.cached)},
                              {"warnings", QJsonArray::fromStringList(warnings)}});
    } else {
        std::ranges::for_each(forecast.describe() + warnings, printLine);
    }
}

Job namedJob(const Context& context)
{
    const Job job = findJob(context.services, context.options.job, context.stop);
    settleLogin(context, job.host);
    return job;
}

PreparedBuild prepareOrShowSpace(const Context& context, const BuildRequest& request)
{
    try {
        return prepareBuild(context.services, request, context.stop);
    } catch (const DiskFull& problem) {
        throw Error(problem.summary(), describeReclaimable(context, request.host));
    }
}

int runBuild(const Context& context, BuildRequest request)
{
    const Options& options = context.options;
    request.mostJobs = options.jobs.value_or(request.mostJobs);
    if (!options.network.isEmpty()) {
        request.hostNetwork = options.network == "host";
    }
    request.slurm = options.slurm.over(request.slurm);
    request.keepsBase = request.keepsBase || options.keepBase;
    request.replacesName = options.replace;
    if (request.awaitsReview) {
        settleReview(context, request.recipe, request.recipeFile);
    }
    if (options.isForManyHosts()) {
        return printDeliveries(context, buildOnHosts(context.services, request, chosenHosts(context),
                                                     chosenRoute(options), deliveryNotes(), context.stop));
    }
    if (const auto warning = reservationWarning(context.services, request.host, request.recipe.name)) {
        printNote(*warning);
    }
    settleLogin(context, request.host);
    const PreparedBuild prepared = prepareOrShowSpace(context, request);
    if (options.dryRun) {
        printForecast(context, prepared);
        return 0;
    }
    std::ranges::for_each(prepared.cautions, printNote);
    if (prepared.isShortOfDisk) {
        printNote(describeReclaimable(context, request.host));
    }
    std::ranges::for_each(prepared.forecast.isRebuild || prepared.forecast.hasNewBase ? prepared.forecast.describe()
                                                                                      : QStringList(),
                          printNote);
    const Job job = startBuild(context.services, prepared, context.stop);
    printNote(QString("Started job %1 on %2.").arg(job.id, job.host));
    if (!options.detach) {
        return watchToEnd(context, job);
    }
    if (options.json) {
        printReport(context, job);
    } else {
        printLine(job.id);
    }
    return 0;
}

int reportJob(const Context& context, const Job& job, const QString& sentence)
{
    if (context.options.json) {
        printJson(job.toReportJson());
    } else {
        printLine(sentence.arg(job.id));
    }
    return 0;
}

/// What has ended can't change, so it is shown even with its host away.
Job latestOf(const Context& context, const QString& id)
{
    const Job job = findJob(context.services, id, context.stop);
    if (!job.isRunning() && !job.awaitsDiagnosis()) {
        return job;
    }
    try {
        settleLogin(context, job.host);
        return withDiagnosis(context.services, refreshJob(context.services, job, context.stop), context.stop);
    } catch (const Unreachable& problem) {
        printNote(problem.summary() + " The job is shown as last seen.");
        return job;
    }
}

} // namespace

int build(const Context& context)
{
    const Options& options = context.options;
    const Folders& folders = context.services.folders;
    BuildRequest request =
        requestFor(loadRecipe(options.recipe, folders, Catalog::load(folders)), options.hosts.value(0));
    request.tag = options.image;
    if (!options.lockFile.isEmpty()) {
        request.lock = Lock::fromJson(parseJsonObject(readTextFile(options.lockFile)), options.lockFile);
    }
    return runBuild(context, request);
}

int jobRetry(const Context& context)
{
    const Job job = latestOf(context, context.options.job);
    if (job.isRunning()) {
        throw Error(QString("Job %1 is still running.").arg(job.id), "Cancel it first, or wait for its end.");
    }
    return runBuild(context, retryOf(job, context.services.folders));
}

int jobWatch(const Context& context)
{
    return watchToEnd(context, namedJob(context));
}

int jobList(const Context& context)
{
    const JobListing listing = listJobs(context.services, context.stop);
    for (const Error& problem : listing.problems) {
        printNote(problem.summary() + " Its jobs are listed as last seen.");
    }
    if (context.options.json) {
        printJson(toJsonArray(listing.jobs, std::mem_fn(&Job::toReportJson)));
        return 0;
    }
    QList<QStringList> rows{{"ID", "HOST", "RECIPE", "STATE", "IMAGE"}};
    for (const Job& job : listing.jobs) {
        rows << QStringList{job.id, job.host, job.lock.recipe,
                            stateName(job.state) + (job.isQueued() ? " (queued)" : ""), job.image};
    }
    printTable(rows);
    return 0;
}

int jobShow(const Context& context)
{
    const Job job = latestOf(context, context.options.job);
    printReport(context, job);
    if (job.diagnosis && !context.options.json) {
        printLine('\n' + describeDiagnosis(job));
    }
    return 0;
}

int jobLogs(const Context& context)
{
    const Job job = namedJob(context);
    QByteArray log;
    const LogSink sink =
        context.options.json ? [&log](const QByteArray& bytes) { log += bytes; } : logWriter(STDOUT_FILENO);
    if (context.options.follow) {
        followToEnd(context, job, sink);
    } else {
        readLog(context.services, job, 0, sink, context.stop);
    }
    if (context.options.json) {
        printJson(QJsonObject{{"id", job.id}, {"log", QString::fromUtf8(log)}});
    }
    return 0;
}

int jobLock(const Context& context)
{
    printJson(findJob(context.services, context.options.job, context.stop).lock.toJson());
    return 0;
}

int jobCancel(const Context& context)
{
    const Job job = cancelJob(context.services, namedJob(context), context.stop);
    return reportJob(context, job,
                     job.state == JobState::Cancelled ? "Job %1 is cancelled."
                                                      : "Job %1 had already ended: " + stateName(job.state) + '.');
}

int jobStart(const Context& context)
{
    const Job job = startJobNow(context.services, namedJob(context), context.stop);
    return reportJob(context, job,
                     job.isRunning() ? "Job %1 does not wait for other builds." : "Job %1 has already ended.");
}

int jobRemove(const Context& context)
{
    const Job job = namedJob(context);
    removeJob(context.services, job, context.stop);
    return reportJob(context, job, "Deleted the log and the record of job %1.");
}

int jobCompare(const Context& context)
{
    const Job first = latestOf(context, context.options.job);
    const Job second = latestOf(context, context.options.otherJob);
    const std::vector<Difference> differences = compareJobs(first, second);
    if (context.options.json) {
        printJson(toJsonArray(differences, [](const Difference& row) {
            return QJsonObject{{"what", row.what},
                               {"first", textOrNull(row.first)},
                               {"second", textOrNull(row.second)},
                               {"differs", row.differs()}};
        }));
        return 0;
    }
    QList<QStringList> rows{{"", "", first.id, second.id}};
    for (const Difference& row : differences) {
        rows << QStringList{row.differs() ? "*" : "", row.what, row.first, row.second};
    }
    printTable(rows);
    return 0;
}

} // namespace rockyard::cli
