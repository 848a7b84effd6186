#include "app/cli/JobOutput.h"

#include "app/cli/Console.h"
#include "app/cli/Login.h"
#include "app/cli/RunOutput.h"
#include "app/cli/StepDisplay.h"
#include "core/backends/Scheduler.h"
#include "core/base/Text.h"
#include "core/builds/Changes.h"
#include "core/builds/FailureShell.h"
#include "core/builds/Progress.h"
#include "core/jobs/Jobs.h"
#include "core/model/Records.h"
#include "core/runs/Submissions.h"

#include <unistd.h>

namespace rockyard::cli {
namespace {

void tellOfLink(const std::optional<Error>& problem)
{
    printNote(problem ? problem->summary() + " The job keeps running; reconnecting…" : "Reconnected.");
}

Job untilInterrupted(const Job& job, const std::function<Job()>& follow)
{
    try {
        return follow();
    } catch (const Cancelled&) {
        if (job.isRunning()) {
            printNote(QString("\nThe job keeps running. Follow it with 'rockyard-cli job watch %1', or stop it with "
                              "'rockyard-cli job cancel %1'.")
                          .arg(job.id));
        }
        throw;
    }
}

Job showStepsToEnd(const Context& context, const Job& job)
{
    StepDisplay display(context.services.database.jobs());
    const auto linkChanged = [&display](const std::optional<Error>& problem) {
        display.clear();
        tellOfLink(problem);
    };
    return untilInterrupted(job, [&] {
        return watchJob(
            context.services, job, [&display](const Job& now) { display.show(now); }, linkChanged, context.stop);
    });
}

} // namespace

Job namedJob(const Context& context, const OneJob& options)
{
    const Job job = findJob(context.services, options.job, context.stop);
    settleLogin(context, job.host);
    return job;
}

std::vector<Job> namedJobs(const Context& context, const SomeJobs& options)
{
    const Job job = namedJob(context, options);
    if (!options.all || job.kind != runKind) {
        return {job};
    }
    listJobs(context.services, context.stop);
    return submissionOf(context.services, findJob(context.services, job.id, context.stop));
}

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
        printNote(problem.summary() + " The job is shown with its last known state.");
        return job;
    }
}

Json jobJson(const Job& job)
{
    if (job.kind == runKind) {
        return runJson(job);
    }
    const BuildRecord& build = job.build;
    Json json{{"id", job.id},
              {"kind", job.kind},
              {"host", job.host},
              {"state", job.state},
              {"recipe", build.lock.recipe},
              {"builder", build.builder},
              {"image", build.image},
              {"imageId", build.imageId},
              {"imageBytes", build.imageBytes},
              {"waitingFor", job.waitingFor},
              {"slurm", job.slurm},
              {"steps", Json::array()},
              {"startedAt", job.startedAt},
              {"finishedAt", job.finishedAt},
              {"components", build.components},
              {"checks", build.checks},
              {"warnings", job.warnings},
              {"diagnosis", job.diagnosis}};
    for (Json& component : json["components"]) {
        if (component["content"].get<QString>().isEmpty()) {
            component.erase("content");
        }
    }
    if (job.diagnosis) {
        json["diagnosis"].erase("step");
        json["diagnosis"].erase("row");
        json["diagnosis"].erase("isSymptom");
        json["diagnosis"].erase("isTransient");
    }
    for (const BuildStep& step : job.steps) {
        if (step.isWorthListing()) {
            json["steps"].push_back({{"title", step.title},
                                     {"component", orNull(step.component)},
                                     {"state", step.state},
                                     {"seconds", std::round(step.seconds * 10) / 10},
                                     {"progress", orNull(step.progress)}});
        }
    }
    return withNulls(json,
                     {"image", "imageId", "imageBytes", "commit", "installed", "component", "fix", "jobs", "slurm"});
}

void printReport(const Context& context, const Job& job)
{
    if (context.json) {
        printJson(jobJson(job));
        return;
    }
    QList<QStringList> facts{
        {"Job", job.id}, {"Recipe", job.build.lock.recipe}, {"Host", job.host + " (" + job.build.builder + ')'}};
    facts << QStringList{"State", stateName(job.state) + (job.isRunning() ? " for " : " after ") +
                                      formatDuration(job.seconds())};
    if (job.isRunning()) {
        facts << QStringList{"Progress", job.isQueued() ? schedulerOf(job).describeWait(job)
                                                        : progressOf(job, context.services.database.jobs()).describe()};
    }
    if (const Scheduler& scheduler = schedulerOf(job); scheduler.allocates()) {
        facts << QStringList{scheduler.name(), scheduler.describeAllocation(job)};
    }
    if (!job.build.image.isEmpty()) {
        facts << QStringList{
            "Image",
            job.build.image + (job.build.imageBytes > 0 ? " (" + formatBytes(job.build.imageBytes) + ')' : QString())};
    }
    if (!job.build.lock.targets.isEmpty()) {
        facts << QStringList{"Targets", job.build.lock.targets.join(' ')};
    }
    printTable(facts);

    QList<QStringList> components;
    for (const ComponentReport& component : job.build.components) {
        components << QStringList{component.name, component.describeVersion(), component.describeOrigin()};
    }
    printSection("Components", components);
    QList<QStringList> checks;
    for (const CheckReport& check : job.build.checks) {
        checks << QStringList{check.state, check.title};
    }
    printSection("Checks", checks);
    printSection("Warnings", job.warnings);
}

QString describeDiagnosis(const Job& job)
{
    const Diagnosis diagnosis = job.diagnosis.value_or(Diagnosis());
    const QMap<QString, QString> commands{
        {fewerJobsFix, QString("\n'rockyard-cli job retry %1' continues the build with the job count at %2.")
                           .arg(job.id)
                           .arg(diagnosis.jobs)},
        {hostNetworkFix,
         QString("\n'rockyard-cli job retry %1' continues the build on the host's network.").arg(job.id)},
        {freeSpaceFix, QString("\n'rockyard-cli host space %1' shows what could be freed.").arg(job.host)}};
    const QString usual =
        job.state == JobState::Interrupted
            ? QString("\n'rockyard-cli job retry %1' retries it%2.")
                  .arg(job.id,
                       schedulerOf(job).allocates() ? ", and takes --partition, --time, --cpus and --memory" : "")
            : QString();
    return diagnosis.summary + (diagnosis.excerpt.isEmpty() ? "" : '\n' + indented(diagnosis.excerpt)) + '\n' +
           diagnosis.advice + commands.value(diagnosis.fix, usual) +
           (hasFailureShell(job) ? QString("\n'rockyard-cli job shell %1' opens a shell where it failed.").arg(job.id)
                                 : QString());
}

QStringList describeChangesOf(const Context& context, const Job& job)
{
    constexpr qsizetype mostLines = 20;
    const std::optional<Job> good =
        job.state == JobState::Failed ? lastGoodBuild(job, context.services.database.jobs()) : std::nullopt;
    if (!good) {
        return {};
    }
    const std::vector<Change> changes = changesBetween(context.services, *good, job, Commits::Asked, context.stop);
    return {QString("\nSince the last good build, %1:").arg(good->id), indented(describeChanges(changes, mostLines))};
}

Job followToEnd(const Context& context, const Job& job, const LogSink& sink)
{
    return untilInterrupted(job, [&] { return followJob(context.services, job, 0, sink, tellOfLink, context.stop); });
}

int watchToEnd(const Context& context, Job job, bool showsLog)
{
    job = StepDisplay::isPossible() && !showsLog ? showStepsToEnd(context, job)
                                                 : followToEnd(context, job, logWriter(STDERR_FILENO));
    job = withDiagnosis(context.services, job, context.stop);
    printNote({});
    printReport(context, job);
    if (job.diagnosis) {
        printNote('\n' + describeDiagnosis(job));
        std::ranges::for_each(describeChangesOf(context, job), printNote);
    }
    return job.state == JobState::Succeeded ? 0 : 1;
}

} // namespace rockyard::cli
