#include "app/cli/Attach.h"
#include "app/cli/Commands.h"
#include "app/cli/Console.h"
#include "app/cli/LaunchingOptions.h"
#include "app/cli/Login.h"
#include "app/cli/SharedOptions.h"
#include "app/cli/SyncOutput.h"
#include "app/cli/Tunnels.h"
#include "core/backends/Scheduler.h"
#include "core/base/Quoting.h"
#include "core/files/SyncedFolders.h"
#include "core/images/Images.h"
#include "core/inventory/Inventory.h"
#include "core/launch/AfterLaunch.h"
#include "core/launch/Allocation.h"
#include "core/launch/LaunchExport.h"
#include "core/launch/OneOffRun.h"
#include "core/launch/Profiles.h"
#include "core/launch/ShellAccess.h"
#include "core/launch/Shells.h"
#include "core/launch/SyncedLaunch.h"

#include <thread>

namespace rockyard::cli {
namespace {

int printCommand(const Context& context, const QStringList& words)
{
    return printResult(context, words, shellJoin(words));
}

/// Gives what goes into the JSON. Neither failure fails the launch: the container is there to look into it.
Json finishLaunch(const Context& context, const Launched& launched, const std::function<void(const QString&)>& say,
                  const std::stop_token& stop)
{
    const auto report = [&say](const std::optional<Error>& error) {
        if (error) {
            say(error->message() + '\n' + indented(error->detail()));
        }
        return Json(error);
    };
    const GpuCheck check = checkGpus(launched, context.services.folders, stop);
    std::ranges::for_each(check.warnings, say);
    Json json{{"check", Json{{"passed", check.passed}, {"failure", report(check.failure)}}},
              {"notes", launched.plan.notes + check.warnings},
              {"editableFailure", Json()}};
    try {
        setUpEditable(launched, context.services.folders, say, stop);
    } catch (const Error& error) {
        json["editableFailure"] = report(error);
    }
    return json;
}

int attachWhileFinishing(const Context& context, const Launched& launched, const ShellRequest& shell)
{
    const Channel channel = openShell(launched.host, shell);
    const std::jthread syncing = syncBehindShell(context, launched.host.facts.hostName, launched.syncedFolder);
    const std::jthread finishing([&](const std::stop_token& stop) {
        // The terminal is raw, so a line's end doesn't go back to its start.
        const auto say = [](const QString& text) {
            writeBytes(STDERR_FILENO, QString('\n' + text.trimmed() + '\n').replace('\n', "\r\n").toUtf8());
        };
        try {
            finishLaunch(context, launched, say, stop);
        } catch (const std::exception&) {
            // The shell has ended, or tells of the lost connection itself.
            if (!launched.image.editable.isEmpty() && !launched.plan.workspace.isEmpty()) {
                say("The editable components are not set up yet. Launch again to finish that.");
            }
        }
    });
    return attach(channel, nullptr, context.stop);
}

struct PersistentOptions : LaunchingOptions {
    const QString& container = syntax.text("--name", "The container's name");
    const std::vector<int>& ports = portOption(syntax);
    const QString& newName = syntax.text("--save-profile", "Save these settings as a profile with this name");
    const bool& detach = syntax.flag("--detach", "Start the container without opening a shell");
    const QString& exportAs =
        syntax.text("--export", "Print these settings as an sbatch script or a Kubernetes Pod, without launching",
                    {.oneOf = {"sbatch", "kubernetes"}});

    void check() const { checkImage(); }
};

void saveProfileIfAsked(const Context& context, const PersistentOptions& options, const LaunchRequest& request)
{
    if (!options.newName.isNull()) {
        saveProfile(context.services, {options.newName, request});
    }
}

/// Throws for options that only a scheduler would read, where there is none.
bool needsAllocation(const Context& context, const LaunchingOptions& options)
{
    const Host host = storedHost(context.services, options.host);
    return schedulerOf(host).allocationFor(host, options.slurm.request(options.runtime)).has_value();
}

QStringList allocationCommand(const Context& context, const LaunchRequest& request, const QStringList& command)
{
    settleLogin(context, request.host);
    const SlurmPlan plan = prepareAllocation(context.services, request, false, context.stop).plan;
    std::ranges::for_each(plan.launch.notes, printNote);
    return plan.printable(command);
}

QStringList containerCommand(const Context& context, LaunchRequest request)
{
    const HostSession host = logInAndProbe(context, request.host);
    const ImageFacts image = requireImage(host, request, context.stop);
    request.options = withSyncedFolder(context.services.folders, request.options, image);
    const LaunchPlan plan = planOnHost(host, image, request.options, true, context.stop);
    std::ranges::for_each(plan.notes, printNote);
    return launchCommand(host.facts, image, request, plan);
}

ShellAccess reach(const Context& context, ShellTarget target)
{
    settleLogin(context, target.host);
    ShellAccess access;
    askingAboutLargeSync(context, [&](bool agrees) {
        target.launch.agreesToSync = target.launch.agreesToSync || agrees;
        access = reachShell(context.services, target, terminalFor(context), Visit::Asked, context.stop);
    });
    std::ranges::for_each(access.notes, printNote);
    return access;
}

/// With `follows`, edits go on arriving while it runs.
int attachTo(const Context& context, const ShellAccess& access, bool follows)
{
    const std::jthread syncing =
        syncBehindShell(context, access.host.facts.hostName, follows ? access.syncedFolder : QString());
    return attachAndReport(context, openShell(access.host, access.request));
}

int printExport(const Context& context, const PersistentOptions& options, const LaunchRequest& request)
{
    const HostSession host = logInAndProbe(context, options.host);
    const ImageFacts image = findImageForNodes(host, request, context.stop);
    const ExportForm form = options.exportAs == "sbatch" ? ExportForm::Sbatch : ExportForm::KubernetesPod;
    const QString text = exportLaunch(context.services, host.facts, image, request, form);
    saveProfileIfAsked(context, options, request);
    return printResult(context, {{"text", text}}, text.trimmed());
}

struct RunOptions : LaunchingOptions {
    const QStringList& command = syntax.rest();

    void check() const
    {
        checkImage();
        if (command.isEmpty() && startCommand.isEmpty() && !entrypoint.value_or(false)) {
            refuseUsage("A command after -- is required");
        }
    }
};

int run(const Context& context, const RunOptions& options)
{
    LaunchRequest request = requestOf(context, options, options.host);
    if (needsAllocation(context, options)) {
        if (options.command.isEmpty()) {
            throw Error("On a cluster, 'run' needs its command after --.",
                        "Add the command after --, or use 'launch' for a shell.");
        }
        return options.print ? printCommand(context, allocationCommand(context, request, options.command))
                             : attachTo(context,
                                        reach(context, {.kind = ShellTarget::Kind::Launch,
                                                        .host = request.host,
                                                        .launch = request,
                                                        .command = options.command}),
                                        false);
    }
    const OneOffRun once(context.services.folders, logInAndProbe(context, options.host), request, options.command,
                         terminalFor(context), context.stop);
    std::ranges::for_each(once.notes(), printNote);
    if (options.print) {
        return printCommand(context, once.engineCommand());
    }
    askingAboutLargeSync(context, [&](bool agrees) {
        request.options.sync = once.syncedFolder();
        request.agreesToSync = request.agreesToSync || agrees;
        std::ranges::for_each(syncBeforeLaunch(context.services, request, context.stop), printNote);
    });
    try {
        return attachAndReport(context, once.start(context.services, context.stop));
    } catch (const Cancelled&) {
        once.kill();
        throw;
    }
}

int launch(const Context& context, const PersistentOptions& options)
{
    LaunchRequest request = requestOf(context, options, options.host);
    request.containerName = options.container.isNull() ? request.containerName : options.container;
    if (!options.ports.empty()) {
        request.options.ports = QList<int>(options.ports.begin(), options.ports.end());
    }
    if (!options.exportAs.isEmpty()) {
        return printExport(context, options, request);
    }
    const bool isQueued = needsAllocation(context, options);
    if (options.print) {
        const QStringList words =
            isQueued ? allocationCommand(context, request, {}) : containerCommand(context, request);
        saveProfileIfAsked(context, options, request);
        return printCommand(context, words);
    }
    if (isQueued && (options.detach || context.json)) {
        throw Error(QString("On %1 a container lasts only as long as its shell.").arg(request.host),
                    "Launch it without --detach and --json, or use 'submit'.");
    }
    const ShellAccess access =
        reach(context, {.kind = ShellTarget::Kind::Launch, .host = request.host, .launch = request});
    saveProfileIfAsked(context, options, request);
    if (!access.launched) {
        const Tunnels tunnels(context, access.host.facts, access.onNode.value_or(Container()));
        std::ranges::for_each(tunnels.describe(), printNote);
        return attachTo(context, access, true);
    }
    const Launched& launched = *access.launched;
    const QString where = launched.container + " --host " + shellQuote(launched.host.facts.hostName);
    if (!launched.plan.ports.isEmpty()) {
        printNote(QString("Reach its ports from here with 'rockyard-cli container forward %1'.").arg(where));
    }
    if (!context.json && !options.detach) {
        printNote(QString("The container keeps running after this shell ends. Come back with 'rockyard-cli shell %1'.")
                      .arg(where));
        return attachWhileFinishing(context, launched, access.request);
    }
    Json json = finishLaunch(context, launched, printNote, context.stop);
    startUnattended(launched, context.stop);
    if (!launched.plan.startup.command.isEmpty()) {
        printNote(QString("Its command runs in the background. Read its output with 'rockyard-cli container logs %1'.")
                      .arg(where));
    }
    json["name"] = launched.container;
    json["host"] = launched.host.facts.hostName;
    json["devices"] = launched.devices;
    return printResult(context, json, launched.container);
}

struct ShellOptions : OneContainer {
    const bool& root = syntax.flag("--root", "Open the shell as root");
    const QStringList& command = syntax.rest();
};

int shell(const Context& context, const ShellOptions& options)
{
    const HostSession host = logInAndProbe(context, options.host);
    const Container container = namedContainer(context, host, options);
    startContainer(host, container, context.stop);
    const QString folder = findSyncedFolder(context.services.folders, container.syncId);
    try {
        const LaunchRequest synced{.host = options.host,
                                   .options = {.sync = folder.isEmpty() ? std::nullopt : std::optional(folder)}};
        std::ranges::for_each(syncBeforeLaunch(context.services, synced, context.stop), printNote);
    } catch (const Error& problem) {
        printNote(problem.message()); // The copy is still there to work in.
    }
    const std::jthread syncing = syncBehindShell(context, options.host, options.command.isEmpty() ? folder : QString());
    return attachAndReport(context,
                           openShell(host, {options.container, options.root, options.command, terminalFor(context)}));
}

int hostShell(const Context& context, const OneHost& options)
{
    return attachAndReport(context,
                           openShell(logInAndProbe(context, options.host), {.terminal = terminalFor(context)}));
}

Json profileJson(const LaunchProfile& profile)
{
    return Json::parse(profile.toText().toStdString());
}

int profileList(const Context& context)
{
    const std::vector<LaunchProfile> profiles = context.services.database.profiles();
    QList<QStringList> rows{{"NAME", "HOST", "IMAGE", "GPUS"}};
    for (const auto& [name, request, unsaved] : profiles) {
        rows << QStringList{name, request.host, request.image, request.options.gpus};
    }
    return printResult(context, toJsonArray(profiles, profileJson), rows);
}

struct OneProfile : OnHost {
    const QString& profile = syntax.text("NAME", "The profile's name", {.required = true});
};

int profileRemove(const Context& context, const OneProfile& options)
{
    const LaunchProfile profile = findProfile(context.services, options.host, options.profile);
    context.services.database.removeProfile(profile);
    return printResult(context, profileJson(profile), "Removed " + profile.name + '.');
}

} // namespace

void declareLaunchCommands(Syntax program, Syntax hosts)
{
    program.command("run", "Run the command after -- in a temporary container, as your user", run);
    program.command("launch", "Start a persistent container and a shell in it", launch);
    program.command("shell", "Open a shell, or run the command after --, in a container", shell);
    hosts.command("shell", "Open a shell on the host itself", hostShell);
    const Syntax profiles = program.group("profile", "Saved launch settings");
    profiles.command("list", "List the profiles", profileList);
    profiles.command("remove", "Delete a profile", profileRemove);
}

} // namespace rockyard::cli
