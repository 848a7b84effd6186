#include "app/cli/Attach.h"
#include "app/cli/Commands.h"
#include "app/cli/Console.h"
#include "app/cli/JobOutput.h"
#include "core/builds/FailureShell.h"
#include "core/builds/SourceEdits.h"
#include "core/runs/Revisit.h"

namespace rockyard::cli {
namespace {

struct JobShellOptions : OneJob {
    const bool& before =
        syntax.flag("--before", "For a build: open the shell at once, as things were before the failed step");
    const QStringList& command = syntax.rest();
};

ShellTarget shellInBuild(const Context& context, const Job& job, Moment moment)
{
    if (const FailureState state = findFailureState(context.services, job, moment, context.stop);
        !state.isReady && moment == Moment::AtFailure) {
        printNote(QString("\"%1\" has to run again up to its failure, which took %2 last time. With --before, the "
                          "shell opens at once, as things were before that step.")
                      .arg(state.step, formatDuration(std::max<qint64>(state.seconds, 1))));
    }
    const auto tellOnce = [isTold = std::make_shared<bool>()](const Job& maker) {
        if (!std::exchange(*isTold, true)) {
            printNote(QString("Job %1 is preparing the container for the shell.").arg(maker.id));
        }
    };
    return shellAtFailure(context.services, job, moment, tellOnce, context.stop);
}

int jobShell(const Context& context, const JobShellOptions& options)
{
    const Job job = namedJob(context, options);
    ShellTarget target = job.kind == runKind
                             ? shellInRun(context.services, job, context.stop)
                             : shellInBuild(context, job, options.before ? Moment::BeforeStep : Moment::AtFailure);
    target.command << options.command;
    const ShellAccess access = reachShell(context.services, target, terminalFor(context), Visit::Asked, context.stop);
    std::ranges::for_each(access.notes, printNote);
    if (access.launched && job.kind == runKind) {
        printNote(QString("The run has ended, so this is a new container, %1, with its code and its outputs.")
                      .arg(access.launched->container));
    }
    if (options.command.isEmpty() && !patchableComponent(job).isEmpty()) {
        printNote(QString("'rockyard-cli job patch %1' puts your edits in /src into the recipe.").arg(job.id));
    }
    return attachAndReport(context, openShell(access.host, access.request));
}

struct PatchOptions : OneJob {
    const QStringList& added =
        syntax.texts("--add", "A new file to include in the patch; may be repeated", {.repeated = true});
};

int jobPatch(const Context& context, const PatchOptions& options)
{
    namedJob(context, options);
    const Job job = latestOf(context, options.job);
    const SourceEdits edits = readSourceEdits(context.services, job, context.stop);
    QStringList kept;
    QStringList left;
    for (const SourceEdit& edit : edits.files) {
        (edit.isNew && !options.added.contains(edit.path) ? left : kept) << edit.path;
    }
    for (const QString& path : options.added) {
        if (!kept.contains(path)) {
            throw Error(QString("'%1' is not among the new files.").arg(path), suggestion(path, left));
        }
    }
    if (kept.isEmpty()) {
        throw Error("The source has only new files, which a build may have made: " + left.join(", "),
                    "Name the ones that you wrote with --add.");
    }
    keepAsPatch(context.services.folders, job, edits, kept);
    if (!left.isEmpty()) {
        printNote("These new files are left out, since a build may have made them. Use --add to include one: " +
                  left.join(", "));
    }
    if (!edits.leftOut.isEmpty()) {
        printNote("These are left out, since the build made them or they are not text files: " +
                  edits.leftOut.join(", "));
    }
    return printResult(
        context,
        {{"patch", edits.patchPath}, {"recipe", edits.recipePath}, {"files", kept}, {"leftOut", left + edits.leftOut}},
        QString("%1 now has the patch %2, which changes %3.\n'rockyard-cli job retry %4' builds with it.")
            .arg(edits.recipePath, edits.patchPath, kept.join(", "), job.id));
}

} // namespace

void declareJobShellCommands(Syntax jobs)
{
    jobs.command("shell", "Open a shell, or run the command after --, in a run or where a build failed", jobShell);
    jobs.command("patch", "Save the edits that you made in a failed build's shell as a patch in its recipe", jobPatch);
}

} // namespace rockyard::cli
