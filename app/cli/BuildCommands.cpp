#include "app/cli/Console.h"
#include "app/cli/Login.h"
#include "core/base/Text.h"
#include "core/builds/Build.h"
#include "core/builds/Jobs.h"
#include "core/builds/Reservation.h"
#include "core/recipes/RecipeLibrary.h"

#include <unistd.h>

namespace rockyard::cli {
namespace {

void printSection(const QString& heading, const QList<QStringList>& rows)
{
    if (!rows.isEmpty()) {
        printLine('\n' + heading);
        printTable(rows, "  ");
    }
}

void printReport(const Context& context, const Job& job)
{
    if (context.options.json) {
        printJson(job.toReportJson());
        return;
    }
    QList<QStringList> facts{
        {"Job", job.id}, {"Recipe", job.lock.recipe}, {"Host", job.host + " (" + job.builder + ')'}};
    facts << QStringList{"State", stateName(job.state) + (job.isRunning() ? " for " : " after ") +
                                      formatDuration(job.seconds())};
    if (!job.image.isEmpty()) {
        facts << QStringList{"Image", job.image};
    }
    if (!job.lock.targets.isEmpty()) {
        facts << QStringList{"Targets", job.lock.targets.join(' ')};
    }
    printTable(facts);

    QList<QStringList> components;
    for (const ComponentReport& component : job.components) {
        components << QStringList{component.name, component.describeVersion(), component.commit};
    }
    printSection("Components", components);
    QList<QStringList> checks;
    for (const CheckReport& check : job.checks) {
        checks << QStringList{check.state, check.title};
    }
    printSection("Checks", checks);
    QList<QStringList> warnings;
    for (const QString& warning : job.warnings) {
        warnings << QStringList{warning};
    }
    printSection("Warnings", warnings);
}

void printOutlook(const Context& context, const PreparedBuild& build)
{
    const Outlook& outlook = build.outlook;
    const QStringList warnings = build.cautions + build.job.warnings;
    if (context.options.json) {
        printJson(QJsonObject{{"changes", QJsonArray::fromStringList(outlook.changes)},
                              {"compiled", QJsonArray::fromStringList(outlook.compiled)},
                              {"cached", QJsonArray::fromStringList(outlook.cached)},
                              {"warnings", QJsonArray::fromStringList(warnings)}});
    } else {
        std::ranges::for_each(outlook.describe() + warnings, printLine);
    }
}

QString describeDiagnosis(const Diagnosis& diagnosis)
{
    return diagnosis.summary + (diagnosis.excerpt.isEmpty() ? "" : '\n' + indented(diagnosis.excerpt)) + '\n' +
           diagnosis.advice;
}

Job followToEnd(const Context& context, const Job& job, const LogSink& sink)
{
    const auto linkChanged = [](const std::optional<Error>& problem) {
        printNote(problem ? problem->summary() + " The build goes on; reconnecting…" : "Reconnected.");
    };
    try {
        return followJob(context.services, job, 0, sink, linkChanged, context.stop);
    } catch (const Cancelled&) {
        if (job.isRunning()) {
            printNote(
                QString("\nThe build goes on. Follow it with 'rockyard-cli job logs %1 --follow', or stop it with "
                        "'rockyard-cli job cancel %1'.")
                    .arg(job.id));
        }
        throw;
    }
}

Job namedJob(const Context& context)
{
    const Job job = findJob(context.services, context.options.job, context.stop);
    settleLogin(context, job.host);
    return job;
}

} // namespace

int build(const Context& context)
{
    const Options& options = context.options;
    const Folders& folders = context.services.folders;
    BuildRequest request{loadRecipe(options.recipe, folders, Catalog::load(folders)).forBuilding(), options.host,
                         options.image};
    if (!options.lockFile.isEmpty()) {
        request.lock = Lock::fromJson(parseJsonObject(readTextFile(options.lockFile)), options.lockFile);
    }
    if (const auto warning = reservationWarning(context.services, options.host, request.recipe.name)) {
        printNote(*warning);
    }
    settleLogin(context, options.host);
    const PreparedBuild prepared = prepareBuild(context.services, request, context.stop);
    if (options.dryRun) {
        printOutlook(context, prepared);
        return 0;
    }
    std::ranges::for_each(
        prepared.cautions + (prepared.outlook.isRebuild ? prepared.outlook.describe() : QStringList()), printNote);
    Job job = startBuild(context.services, prepared, context.stop);
    printNote(QString("Started job %1 on %2.").arg(job.id, job.host));
    if (options.detach && !options.json) {
        printLine(job.id);
        return 0;
    }
    if (!options.detach) {
        job = followToEnd(context, job, logWriter(STDERR_FILENO));
        printNote({});
    }
    printReport(context, job);
    if (job.diagnosis) {
        printNote('\n' + describeDiagnosis(*job.diagnosis));
    }
    return options.detach || job.state == JobState::Succeeded ? 0 : 1;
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
        rows << QStringList{job.id, job.host, job.lock.recipe, stateName(job.state), job.image};
    }
    printTable(rows);
    return 0;
}

int jobShow(const Context& context)
{
    Job job = findJob(context.services, context.options.job, context.stop);
    // What has ended can't change, so it is shown even with its host away.
    if (job.isRunning()) {
        try {
            settleLogin(context, job.host);
            job = refreshJob(context.services, job, context.stop);
        } catch (const Unreachable& problem) {
            printNote(problem.summary() + " The job is shown as last seen.");
        }
    }
    printReport(context, job);
    if (job.diagnosis && !context.options.json) {
        printLine('\n' + describeDiagnosis(*job.diagnosis));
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
    if (context.options.json) {
        printJson(job.toReportJson());
    } else if (job.state == JobState::Cancelled) {
        printLine(QString("Job %1 is cancelled.").arg(job.id));
    } else {
        printLine(QString("Job %1 had already ended: %2.").arg(job.id, stateName(job.state)));
    }
    return 0;
}

} // namespace rockyard::cli
