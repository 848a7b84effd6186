#include "app/cli/Attach.h"
#include "app/cli/Console.h"
#include "app/cli/Login.h"
#include "core/base/Quoting.h"
#include "core/launch/Launch.h"

namespace rockyard::cli {
namespace {

HostSession namedHost(const Context& context)
{
    settleLogin(context, context.options.host);
    return openHost(context.services, context.options.host, context.stop);
}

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

QJsonObject containerJson(const Container& container)
{
    return {
        {"name", container.name}, {"host", container.host}, {"image", container.image}, {"running", container.running}};
}

int changeContainer(const Context& context, decltype(stopContainer)* change, const QString& pastTense)
{
    const HostSession host = namedHost(context);
    Container container = findContainer(host, context.options.container, context.stop);
    change(host, container, context.stop);
    container.running = false;
    if (context.options.json) {
        printJson(containerJson(container));
    } else {
        printLine(pastTense + ' ' + container.name + '.');
    }
    return 0;
}

} // namespace

int run(const Context& context)
{
    const Options& options = context.options;
    const OneOffRun once(namedHost(context), {options.image, options.gpus}, options.command, terminalFor(options),
                         context.stop);
    std::ranges::for_each(once.notes(), printNote);
    if (options.print) {
        if (options.json) {
            printJson(QJsonArray::fromStringList(once.engineCommand()));
        } else {
            printLine(shellJoin(once.engineCommand()));
        }
        return 0;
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
    const HostSession host = namedHost(context);
    const Launched launched = launchContainer(host, {options.image, options.gpus, options.container}, context.stop);
    std::ranges::for_each(launched.notes, printNote);
    if (options.json) {
        printJson(QJsonObject{{"name", launched.container},
                              {"host", host.facts.hostName},
                              {"devices", QJsonArray::fromStringList(launched.devices)},
                              {"notes", QJsonArray::fromStringList(launched.notes)}});
        return 0;
    }
    if (options.detach) {
        printLine(launched.container);
        return 0;
    }
    printNote(QString("The container outlasts this shell. Come back with 'rockyard-cli shell %1 --host %2'.")
                  .arg(launched.container, host.facts.hostName));
    return attach(openShell(host, {.container = launched.container, .terminal = ownTerminal()}, context.stop), nullptr,
                  context.stop);
}

int shell(const Context& context)
{
    const Options& options = context.options;
    const ShellRequest request{options.container, options.root, options.command, terminalFor(options)};
    return attachAndReport(context, openShell(namedHost(context), request, context.stop));
}

int containerList(const Context& context)
{
    const std::vector<Container> containers = listContainers(namedHost(context), context.stop);
    if (context.options.json) {
        printJson(toJsonArray(containers, containerJson));
        return 0;
    }
    QList<QStringList> rows{{"NAME", "STATE", "IMAGE"}};
    for (const Container& container : containers) {
        rows << QStringList{container.name, container.running ? "running" : "stopped", container.image};
    }
    printTable(rows);
    return 0;
}

int containerStop(const Context& context)
{
    return changeContainer(context, stopContainer, "Stopped");
}

int containerRemove(const Context& context)
{
    return changeContainer(context, removeContainer, "Removed");
}

} // namespace rockyard::cli
