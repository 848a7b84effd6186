#include "app/cli/Attach.h"
#include "app/cli/Console.h"
#include "app/cli/Login.h"
#include "core/base/Quoting.h"
#include "core/images/Images.h"
#include "core/inventory/Inventory.h"
#include "core/launch/AfterLaunch.h"
#include "core/launch/LaunchExport.h"
#include "core/launch/Mounts.h"
#include "core/launch/OneOffRun.h"
#include "core/launch/Profiles.h"
#include "core/launch/Shells.h"
#include "core/launch/SlurmLaunch.h"
#include "core/launch/Variables.h"
#include "core/probe/Cluster.h"

#include <thread>

namespace rockyard::cli {
namespace {

std::optional<TerminalSize> terminalFor(const Options& options)
{
    return options.json ? std::nullopt : ownTerminal();
}

int attachAndReport(const Context& context, const Channel& channel)
{
    QByteArray output;
    const int status = attach(channel, context.options.json ? &output : nullptr, context.stop);
    if (context.options.json) {
        printJson(QJsonObject{{"status", status}, {"output", QString::fromUtf8(output)}});
    }
    return status;
}

void assignInto(QMap<QString, QString>& values, const QStringList& assignments, const QString& form)
{
    for (const QString& assignment : assignments) {
        if (!assignment.contains('=')) {
            throw Error(QString("'%1' has no equals sign.").arg(assignment), QString("Write it as %1.").arg(form));
        }
        values[assignment.section('=', 0, 0)] = assignment.section('=', 1);
    }
}

/// A command that is only printed needs no secret's value.
LaunchRequest forRunning(const Context& context, LaunchRequest request)
{
    if (!context.options.print) {
        request.options = withSecretValues(context.services, request.options, context.stop);
    }
    return request;
}

/// The profile, if one is named, with what the command line changes or adds.
LaunchRequest requestOf(const Context& context)
{
    const Options& given = context.options;
    const LaunchProfile profile = given.profile.isEmpty() ? LaunchProfile{{}, {given.host}}
                                                          : findProfile(context.services, given.host, given.profile);
    LaunchRequest request = profile.request;
    LaunchOptions& options = request.options;
    for (const auto& [field, value] : {std::pair(&request.image, given.image),
                                       {&request.containerName, given.container},
                                       {&options.gpus, given.gpus}}) {
        *field = value.isNull() ? *field : value;
    }
    if (!given.workspace.isNull()) {
        options.workspace = given.workspace;
    }
    std::ranges::transform(given.mounts, std::back_inserter(options.mounts), parseMount);
    if (!given.ports.empty()) {
        options.ports = QList<int>(given.ports.begin(), given.ports.end());
    }
    options.debug = given.debug ? given.debug : options.debug;
    options.rdma = given.rdma ? given.rdma : options.rdma;
    if (given.sharedGigabytes || given.hostIpc) {
        options.sharedGigabytes = given.sharedGigabytes.value_or(0);
        options.hostIpc = given.hostIpc;
    }
    options.slurm = given.slurm.over(options.slurm);
    if (given.slurm != SlurmRequest() && given.exportAs.isEmpty() &&
        !storedHost(context.services, request.host).slurm) {
        throw notALoginNode(request.host);
    }
    assignInto(options.env, given.variables, "NAME=VALUE");
    assignInto(options.secrets, given.secrets, "VARIABLE=NAME");
    for (const QString& name : profile.unsavedVariables) {
        if (!options.env.contains(name) && !options.secrets.contains(name)) {
            throw Error(QString("The profile '%1' does not hold the value of %2.").arg(profile.name, name),
                        "Give it with --env or --secret.");
        }
    }
    return request;
}

int printCommand(const Options& options, const QStringList& words)
{
    if (options.json) {
        printJson(QJsonArray::fromStringList(words));
    } else {
        printLine(shellJoin(words));
    }
    return 0;
}

/// Gives what goes into the JSON. Neither failure fails the launch: the container is there to look into it.
QJsonObject finishLaunch(const Context& context, const Launched& launched,
                         const std::function<void(const QString&)>& say, const std::stop_token& stop)
{
    const auto report = [&say](const std::optional<Error>& error) {
        if (error) {
            say(error->message() + '\n' + indented(error->detail()));
        }
        return error ? QJsonValue(errorJson(*error)) : QJsonValue();
    };
    const GpuCheck check = checkGpus(launched, context.services.folders, stop);
    std::ranges::for_each(check.warnings, say);
    QJsonObject json{{"check", QJsonObject{{"passed", QJsonArray::fromStringList(check.passed)},
                                           {"failure", report(check.failure)}}},
                     {"notes", QJsonArray::fromStringList(launched.plan.notes + check.warnings)},
                     {"editableFailure", QJsonValue()}};
    try {
        setUpEditable(launched, context.services.folders, say, stop);
    } catch (const Error& error) {
        json["editableFailure"] = report(error);
    }
    return json;
}

int attachWhileFinishing(const Context& context, const Launched& launched)
{
    const Channel channel = openShell(launched.host, {.container = launched.container, .terminal = ownTerminal()});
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

void saveProfileIfAsked(const Context& context, const LaunchRequest& request)
{
    if (!context.options.newName.isNull()) {
        saveProfile(context.services, {context.options.newName, request});
    }
}

int runThroughSlurm(const Context& context, const LaunchRequest& request)
{
    const Options& options = context.options;
    settleLogin(context, request.host);
    const SlurmLaunch launch = prepareSlurmLaunch(context.services, forRunning(context, request), context.stop);
    std::ranges::for_each(launch.plan.launch.notes, printNote);
    saveProfileIfAsked(context, request);
    if (options.print) {
        return printCommand(options, launch.plan.printable(options.command));
    }
    if (options.command.isEmpty() && (options.detach || options.json)) {
        throw Error(QString("On %1 a container lasts only as long as its shell.").arg(request.host),
                    "Launch it without --detach and --json, or submit what --export sbatch prints.");
    }
    return attachAndReport(context,
                           openShell(launch.host, launch.shell(options.command, terminalFor(options), context.stop)));
}

int printExport(const Context& context, const LaunchRequest& request)
{
    const HostSession host = logInAndProbe(context);
    const ImageFacts image = findClusterImage(host, request, context.stop);
    const ExportForm form = context.options.exportAs == "sbatch" ? ExportForm::Sbatch : ExportForm::KubernetesPod;
    const QString text = exportLaunch(context.services, host.facts, image, request, form);
    saveProfileIfAsked(context, request);
    if (context.options.json) {
        printJson(QJsonObject{{"text", text}});
    } else {
        printLine(text.trimmed());
    }
    return 0;
}

} // namespace

int run(const Context& context)
{
    const Options& options = context.options;
    if (storedHost(context.services, options.host).slurm) {
        return runThroughSlurm(context, requestOf(context));
    }
    const OneOffRun once(logInAndProbe(context), forRunning(context, requestOf(context)), options.command,
                         terminalFor(options), context.stop);
    std::ranges::for_each(once.notes(), printNote);
    if (options.print) {
        return printCommand(options, once.engineCommand());
    }
    try {
        return attachAndReport(context, once.start(context.stop));
    } catch (const Cancelled&) {
        once.kill();
        throw;
    }
}

int launch(const Context& context)
{
    const Options& options = context.options;
    const LaunchRequest request = requestOf(context);
    if (!options.exportAs.isEmpty()) {
        return printExport(context, request);
    }
    if (storedHost(context.services, request.host).slurm) {
        return runThroughSlurm(context, request);
    }
    if (options.print) {
        const HostSession host = logInAndProbe(context);
        const ImageFacts image = requireImage(host, request, context.stop);
        const LaunchPlan plan = planOnHost(host, image, request.options, true, context.stop);
        std::ranges::for_each(plan.notes, printNote);
        saveProfileIfAsked(context, request);
        return printCommand(options, launchCommand(host.facts, image, request, plan));
    }
    settleLogin(context, request.host);
    const Launched launched = launchContainer(context.services, request, context.stop);
    std::ranges::for_each(launched.plan.notes, printNote);
    saveProfileIfAsked(context, request);
    const QString where = launched.container + " --host " + shellQuote(launched.host.facts.hostName);
    if (!launched.plan.ports.isEmpty()) {
        printNote(QString("Reach its ports from here with 'rockyard-cli container forward %1'.").arg(where));
    }
    if (!options.json && !options.detach) {
        printNote(QString("The container outlasts this shell. Come back with 'rockyard-cli shell %1'.").arg(where));
        return attachWhileFinishing(context, launched);
    }
    QJsonObject json = finishLaunch(context, launched, printNote, context.stop);
    json["name"] = launched.container;
    json["host"] = launched.host.facts.hostName;
    json["devices"] = QJsonArray::fromStringList(launched.devices);
    if (options.json) {
        printJson(json);
    } else {
        printLine(launched.container);
    }
    return 0;
}

int shell(const Context& context)
{
    const Options& options = context.options;
    const HostSession host = logInAndProbe(context);
    startContainer(host, namedContainer(context, host), context.stop);
    return attachAndReport(context,
                           openShell(host, {options.container, options.root, options.command, terminalFor(options)}));
}

int hostShell(const Context& context)
{
    return attachAndReport(context, openShell(logInAndProbe(context), {.terminal = terminalFor(context.options)}));
}

int profileList(const Context& context)
{
    const std::vector<LaunchProfile> profiles = context.services.database.profiles();
    if (context.options.json) {
        printJson(toJsonArray(profiles, [](const LaunchProfile& profile) { return profile.toJson(); }));
        return 0;
    }
    QList<QStringList> rows{{"NAME", "HOST", "IMAGE", "GPUS"}};
    for (const auto& [name, request, unsaved] : profiles) {
        rows << QStringList{name, request.host, request.image, request.options.gpus};
    }
    printTable(rows);
    return 0;
}

int profileRemove(const Context& context)
{
    const LaunchProfile profile = findProfile(context.services, context.options.host, context.options.profile);
    context.services.database.removeProfile(profile);
    if (context.options.json) {
        printJson(profile.toJson());
    } else {
        printLine("Removed " + profile.name + '.');
    }
    return 0;
}

} // namespace rockyard::cli
