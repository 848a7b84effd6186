#include "app/cli/Commands.h"
#include "app/cli/Console.h"
#include "app/cli/DiskCommands.h"
#include "app/cli/FleetOutput.h"
#include "app/cli/JobOutput.h"
#include "app/cli/Login.h"
#include "app/cli/RecipeReview.h"
#include "app/cli/RunOutput.h"
#include "app/cli/SharedOptions.h"
#include "core/builds/Build.h"
#include "core/builds/Changes.h"
#include "core/builds/Comparison.h"
#include "core/builds/FleetBuild.h"
#include "core/builds/Gates.h"
#include "core/builds/Repeats.h"
#include "core/jobs/Jobs.h"
#include "core/recipes/RecipeLibrary.h"
#include "core/runs/Revisit.h"

namespace rockyard::cli {
namespace {

Job requireBuild(const Job& job)
{
    if (job.kind != buildKind) {
        throw Error(QString("Job %1 is a run, and this command is for builds.").arg(job.id),
                    "Use 'rockyard-cli job show' for a run.");
    }
    return job;
}

int printForecast(const Context& context, const PreparedBuild& build)
{
    const Forecast& forecast = build.forecast;
    const QStringList warnings = build.cautions + build.job.warnings;
    return printResult(context,
                       {{"changes", forecast.changes},
                        {"compiled", forecast.compiled},
                        {"cached", forecast.cached},
                        {"warnings", warnings}},
                       (forecast.describe() + warnings).join('\n'));
}

PreparedBuild passGates(const Context& context, const BuildRequest& request)
{
    using Kind = BuildGate::Kind;
    const Prompter prompter = canAsk() ? consolePrompter(context, request.host) : Prompter();
    BuildGate gate = nextGate(context.services, request, context.stop, prompter);
    if (gate.kind == Kind::Reservation) {
        printNote(gate.reason.summary());
        gate = nextGate(context.services, gate.passed(request), context.stop, prompter);
    }
    if (gate.kind < Kind::DiskShort) {
        throw Error(gate.reason.summary(),
                    gate.kind == Kind::DiskFull ? describeReclaimable(context, request.host) : gate.reason.advice());
    }
    return gate.build;
}

struct BuildingOptions : CommandOptions {
    const std::optional<int>& jobs = syntax.number("--jobs", "The most compiler jobs that a step may run at once",
                                                   {.within = {{1, mostLimitedJobs}}});
    const bool& keepBase = syntax.flag(
        "--keep-base", "Use the host's copy of the base image, without checking its registry for a newer one");
    const bool& replace = syntax.flag("--replace", "Take the image name even if someone else's image has it");
    const bool& detach = syntax.flag("--detach", "Return once the job has started");
    const bool& log = syntax.flag("--log", "Print the full log instead of the list of steps, even on a terminal");
    const QString& network = networkOption(syntax);
    SlurmOptions slurm{syntax};
};

/// With the options, and reviewed.
BuildRequest completed(const Context& context, const BuildingOptions& options, BuildRequest request)
{
    request.mostJobs = options.jobs.value_or(request.mostJobs);
    if (!options.network.isEmpty()) {
        request.hostNetwork = options.network == "host";
    }
    request.slurm = options.slurm.request().over(request.slurm);
    request.keepsBase = request.keepsBase || options.keepBase;
    request.replacesName = options.replace;
    if (request.awaitsReview) {
        settleReview(context, request.recipe, request.recipeFile, request.host);
        request.awaitsReview = false;
    }
    return request;
}

int runBuild(const Context& context, const BuildingOptions& options, const BuildRequest& request)
{
    const PreparedBuild prepared = passGates(context, request);
    std::ranges::for_each(prepared.cautions, printNote);
    if (prepared.isShortOfDisk) {
        printNote(describeReclaimable(context, request.host));
    }
    std::ranges::for_each(prepared.forecast.isRebuild || prepared.forecast.hasNewBase ? prepared.forecast.describe()
                                                                                      : QStringList(),
                          printNote);
    const Job job = startJob(context.services, prepared.job, prepared.files, context.stop);
    printNote(QString("Started job %1 on %2.").arg(job.id, job.host));
    if (!options.detach) {
        return watchToEnd(context, job, options.log);
    }
    if (context.json) {
        printReport(context, job);
    } else {
        printLine(job.id);
    }
    return 0;
}

struct BuildOptions : BuildingOptions {
    const QString& recipe = syntax.text("RECIPE", "A recipe's name, or the path of a recipe file", {.required = true});
    Receivers receivers{
        syntax, syntax.texts("--host", "The host's name; may be repeated", {.withCommas = true, .repeated = true})};
    const QString& image = syntax.text("--tag", "The image's name; rockyard/RECIPE:USER by default");
    const QString& lockFile = syntax.text("--locked", "Use the base, commits, targets and packages of this lock file");
    const bool& dryRun = syntax.flag("--dry-run", "Show what has changed and what would be compiled, without building");

    void check() const
    {
        if (receivers.areNone()) {
            refuseUsage("--host or --tagged is required");
        }
        if (receivers.areMany() && (detach || dryRun)) {
            refuseUsage("--detach and --dry-run work with one host only. With several, this command must keep running "
                        "to copy the image to them.");
        }
    }
};

int build(const Context& context, const BuildOptions& options)
{
    const Folders& folders = context.services.folders;
    BuildRequest request =
        requestFor(loadRecipe(options.recipe, folders, Catalog::load(folders)), options.receivers.hosts.value(0));
    request.tag = options.image;
    if (!options.lockFile.isEmpty()) {
        request.lock = Lock::fromText(readTextFile(options.lockFile), options.lockFile);
    }
    if (request.awaitsReview && options.receivers.areMany()) {
        settleReview(context, request.recipe, request.recipeFile, chosenHosts(context, options.receivers).join(", "));
        request.awaitsReview = false;
    }
    request = completed(context, options, request);
    if (options.receivers.areMany()) {
        return printDeliveries(context, buildOnHosts(context.services, request, chosenHosts(context, options.receivers),
                                                     options.receivers.route(), deliveryNotes(), context.stop));
    }
    return options.dryRun ? printForecast(context, passGates(context, request)) : runBuild(context, options, request);
}

struct RetryOptions : BuildingOptions {
    const QString& job = syntax.text("ID", "The job's id", {.required = true});
    const bool& sameCode =
        syntax.flag("--same-code", "For a run: use the image and the code that it had, not the current ones");
};

int retryRun(const Context& context, const RetryOptions& options, const Job& job)
{
    settleLogin(context, job.host);
    RunRequest request = requestToRunAgain(context.services, job,
                                           options.sameCode ? CodeVersion::Same : CodeVersion::Current, context.stop);
    request.launch.options.slurm = options.slurm.request().over(request.launch.options.slurm);
    if (!request.frozenCode.empty() && !options.sameCode) {
        printNote("The run's folder was sent from another computer, so it runs again with the same copy of the code.");
    }
    const std::vector<Job> runs = submitAndFollow(context, request, options.detach);
    if (context.json) {
        printJson(runJson(runs.front()));
    }
    return options.detach ? 0 : exitStatusOf(runs);
}

int jobRetry(const Context& context, const RetryOptions& options)
{
    const Job job = latestOf(context, options.job);
    if (job.isRunning()) {
        throw Error(QString("Job %1 is still running.").arg(job.id), "Cancel it first, or wait for it to finish.");
    }
    if (job.kind == runKind) {
        return retryRun(context, options, job);
    }
    return runBuild(context, options, completed(context, options, retryOf(job, context.services.folders)));
}

int jobLock(const Context& context, const OneJob& options)
{
    printLine(requireBuild(findJob(context.services, options.job, context.stop)).build.lock.toText().trimmed());
    return 0;
}

struct CompareOptions : OneJob {
    const QString& otherJob = syntax.text("OTHER", "The other job's id", {.required = true});
};

int jobCompare(const Context& context, const CompareOptions& options)
{
    const Job first = requireBuild(latestOf(context, options.job));
    const Job second = requireBuild(latestOf(context, options.otherJob));
    const std::vector<Difference> differences = compareJobs(first, second);
    QList<QStringList> rows{{"", "", first.id, second.id}};
    for (const Difference& row : differences) {
        rows << QStringList{row.differs() ? "*" : "", row.what, row.first, row.second};
    }
    printResult(context,
                toJsonArray(differences,
                            [](const Difference& row) {
                                return Json{{"what", row.what},
                                            {"first", orNull(row.first)},
                                            {"second", orNull(row.second)},
                                            {"differs", row.differs()}};
                            }),
                rows);
    if (const auto [earlier, later] = std::ranges::minmax({first, second}, {}, &Job::id); !context.json) {
        const std::vector<Change> changes =
            changesBetween(context.services, earlier, later, Commits::Asked, context.stop);
        printLine(QString("\nFrom %1 to %2:\n").arg(earlier.id, later.id) +
                  indented(describeChanges(changes, mostChangeLines)));
    }
    return 0;
}

} // namespace

void declareBuildCommands(Syntax program, Syntax jobs)
{
    program.command("build", "Build a recipe's image on one host or several", build);
    jobs.command("retry", "Repeat a run, or retry a build from its cache with the suggested fix", jobRetry);
    jobs.command("lock", "Print a build's lock file, for use with build --locked", jobLock);
    jobs.command("compare", "Show two builds' versions, commits, sizes and times", jobCompare);
}

} // namespace rockyard::cli
