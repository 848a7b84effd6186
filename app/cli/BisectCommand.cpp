#include "app/cli/Commands.h"
#include "app/cli/Console.h"
#include "app/cli/LaunchingOptions.h"
#include "app/cli/Login.h"
#include "app/cli/RecipeReview.h"
#include "core/bisect/Bisect.h"
#include "core/bisect/Finding.h"
#include "core/builds/Build.h"
#include "core/recipes/RecipeFile.h"
#include "core/runs/RunRequest.h"

namespace rockyard::cli {
namespace {

struct BisectOptions : ContainerOptions {
    const QString& recipe = syntax.text("RECIPE", "A recipe's name, or the path of a recipe file", {.required = true});
    const QString& varied =
        syntax.text("--vary", "What to vary: base, rocm, or a component's name", {.required = true});
    const QString& good = syntax.text("--good", "A version that works", {.required = true});
    const QString& bad = syntax.text("--bad", "A later version that fails", {.required = true});
    const bool& stops = syntax.flag("--stop", "Stop this bisect, and delete its images");
    const QStringList& command = syntax.rest();
};

BisectRequest bisectRequestOf(const Context& context, const BisectOptions& options)
{
    const Folders& folders = context.services.folders;
    const BuildRequest build = requestFor(loadRecipe(options.recipe, folders, Catalog::load(folders)), options.host);
    if (build.awaitsReview) {
        settleReview(context, build.recipe, build.recipeFile, build.host);
    }
    LaunchRequest launch = requestOf(context, options, options.host);
    if (options.gpus.isNull() && options.profile.isEmpty()) {
        launch.options.gpus = usualRunGpus;
    }
    return {.host = options.host,
            .recipeText = writeRecipe(build.recipe),
            .varied = options.varied,
            .good = options.good,
            .bad = options.bad,
            .command = options.command,
            .options = launch.options,
            .buildSlurm = options.slurm.request(),
            .agreesToSync = launch.agreesToSync};
}

/// A line for each thing that has happened, once.
std::function<void(const Bisection&)> bisectionNotes()
{
    return [told = std::make_shared<QSet<QString>>()](const Bisection& now) {
        const auto tell = [&told](const QString& key, const QString& line) {
            if (!told->contains(key)) {
                *told << key;
                printNote(line);
            }
        };
        for (const Trial& trial : now.tried) {
            const QString name = now.history.find(trial.version).describe();
            if (trial.verdict != Verdict::Open) {
                tell(trial.version, QString("%1: %2. %3").arg(name, verdictName(trial.verdict), trial.reason));
            } else if (!trial.runs.isEmpty()) {
                tell(trial.runs.back(), QString("Testing it in job %1.").arg(trial.runs.back()));
            } else if (const QString job = trial.builds.value(trial.builds.size() - 1); !job.isEmpty()) {
                tell(job, QString("%1\nBuilding %2 in job %3.").arg(summariseBisection(now), name, job));
            }
        }
        if (now.state == Bisection::State::Running && !now.problem.isEmpty()) {
            tell(now.problem, now.problem + ' ' + now.advice);
        }
    };
}

Bisection bisectToEnd(const Context& context, const QString& id)
{
    try {
        return continueBisection(context.services, id, bisectionNotes(), context.stop);
    } catch (const Cancelled&) {
        printNote("\nTo continue the bisect, run the same command again or open the window. To end it, add --stop.");
        throw;
    }
}

int bisect(const Context& context, const BisectOptions& options)
{
    const BisectRequest request = bisectRequestOf(context, options);
    settleLogin(context, request.host);
    const std::optional<Bisection> open = findOpenBisection(context.services.folders, request);
    if (options.stops && !open) {
        throw Error("No such bisect is in progress.", "Give exactly the arguments that it was started with.");
    }
    const QString id = open ? open->id : startBisection(context.services, request, context.stop).id;
    const Bisection ended =
        options.stops ? stopBisection(context.services, id, context.stop) : bisectToEnd(context, id);
    std::ranges::for_each(ended.warnings, printNote);
    if (ended.state == Bisection::State::Paused) {
        throw Error(ended.problem, ended.advice + " Then run the same command again to continue the bisect.");
    }
    if (ended.state == Bisection::State::Failed) {
        throw Error(ended.problem, ended.advice);
    }
    const auto trialJson = [](const Trial& trial) {
        return Json{{"version", trial.version},
                    {"verdict", verdictName(trial.verdict)},
                    {"reason", trial.reason},
                    {"jobs", (trial.builds + trial.runs).filter("-")}};
    };
    const QString report = reportBisection(ended);
    return printResult(context,
                       {{"firstBad", orNull(ended.suspects.size() == 1 ? ended.firstBad() : QString())},
                        {"lastGood", orNull(ended.lastGood())},
                        {"suspects", ended.suspects},
                        {"tried", toJsonArray(ended.tried, trialJson)},
                        {"report", report}},
                       report);
}

} // namespace

void declareBisectCommand(Syntax program)
{
    program.command("bisect", "Find the first bad version; the test is the command after --, or else the build itself",
                    bisect);
}

} // namespace rockyard::cli
