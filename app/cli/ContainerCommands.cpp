#include "app/cli/Commands.h"
#include "app/cli/Console.h"
#include "app/cli/Login.h"
#include "app/cli/SharedOptions.h"
#include "app/cli/Tunnels.h"
#include "core/base/Task.h"
#include "core/launch/AfterLaunch.h"
#include "core/launch/GpuChoice.h"
#include "core/launch/ImageUpdate.h"

namespace rockyard::cli {
namespace {

Json containerJson(const Container& container)
{
    const auto portJson = [](const std::pair<int, int>& port) {
        return Json{{"port", port.first}, {"hostPort", orNull(port.second)}};
    };
    return {{"name", container.name},
            {"host", container.host},
            {"image", container.image},
            {"running", container.running},
            {"ours", container.isOurs},
            {"gpus", toJsonArray(container.gpus, [](const Gpu& gpu) { return gpu.index; })},
            {"ports", toJsonArray(container.ports, portJson)}};
}

int reportChange(const Context& context, Container container, bool running, const QString& pastTense)
{
    container.running = running;
    return printResult(context, containerJson(container), pastTense + ' ' + container.name + '.');
}

struct ContainerListOptions : OnHost {
    const bool& all = syntax.flag("--all", "List every user's containers");
    const bool& size = syntax.flag("--size", "Also show the disk space that each container uses");
};

int containerList(const Context& context, const ContainerListOptions& options)
{
    const HostSession host = logInAndProbe(context, options.host);
    const std::vector<Container> containers =
        listContainers(host, options.all ? Whose::Anyones : Whose::Ours, context.stop);
    std::map<QString, qint64> sizes =
        options.size ? measureContainers(host, context.stop) : std::map<QString, qint64>();
    const QStringList outdated = findOutdated(host, containers, context.stop);
    Json json = Json::array();
    QList<QStringList> rows{{"NAME", "STATE", "OWNER", "IMAGE", "GPUS", options.size ? "DISK" : ""}};
    for (const Container& container : containers) {
        const bool measured = sizes.contains(container.name);
        Json item = containerJson(container);
        item["diskBytes"] = measured ? Json(sizes[container.name]) : Json();
        item["newerImage"] = outdated.contains(container.name);
        json.push_back(item);
        rows << QStringList{container.name,
                            container.running ? "running" : "stopped",
                            container.isOurs ? "you" : "other",
                            container.image + (outdated.contains(container.name) ? " (outdated)" : ""),
                            describeGpus(container.gpus).section(' ', 1),
                            measured ? formatBytes(sizes[container.name]) : QString()};
    }
    return printResult(context, json, rows);
}

int containerStart(const Context& context, const OneContainer& options)
{
    const HostSession host = logInAndProbe(context, options.host);
    startContainer(host, namedContainer(context, host, options), context.stop);
    const Container started = namedContainer(context, host, options);
    return reportChange(context, started, started.running, "Started");
}

int containerStop(const Context& context, const OneContainer& options)
{
    const HostSession host = logInAndProbe(context, options.host);
    const Container container = namedContainer(context, host, options);
    stopContainer(host, container, context.stop);
    return reportChange(context, container, false, "Stopped");
}

void requireIdle(const Context& context, const HostSession& host, const Container& container, const QString& done)
{
    if (const QStringList programs = programsAtWork(host, container, context.stop); !programs.isEmpty()) {
        throw Error(QString("%1 is still running '%2', so it was not %3.")
                        .arg(container.name, programs.mid(0, 5).join("', '"), done),
                    "Wait for that to finish, or add --force to interrupt it.");
    }
}

struct RemovalOptions : OneContainer {
    const bool& withHome = syntax.flag("--with-home", "Also delete the container's home volume");
    const bool& force = syntax.flag("--force", "Do it even if one of your programs is running in the container");
};

int containerRemove(const Context& context, const RemovalOptions& options)
{
    const HostSession host = logInAndProbe(context, options.host);
    const Container container = namedContainer(context, host, options);
    if (!options.force) {
        requireIdle(context, host, container, "removed");
    }
    removeContainer(host, container, options.withHome, context.stop);
    return reportChange(context, container, false, "Removed");
}

struct UpdateOptions : OneContainer {
    const bool& force = syntax.flag("--force", "Do it even if one of your programs is running in the container");
};

int containerUpdate(const Context& context, const UpdateOptions& options)
{
    const HostSession host = logInAndProbe(context, options.host);
    const Container container = namedContainer(context, host, options);
    const LaunchRequest request = requestToUpdate(context.services.folders, host, container, context.stop);
    if (!options.force) {
        requireIdle(context, host, container, "updated");
    }
    const Launched launched = launchContainer(context.services, request, context.stop);
    std::ranges::for_each(launched.plan.notes, printNote);
    setUpEditable(launched, context.services.folders, printNote, context.stop);
    startUnattended(launched, context.stop);
    return reportChange(context, namedContainer(context, host, options), true, "Updated");
}

struct ContainerLogOptions : OneContainer {
    const bool& follow = syntax.flag("--follow", "Keep printing until the container stops");
};

int containerLogs(const Context& context, const ContainerLogOptions& options)
{
    const HostSession host = logInAndProbe(context, options.host);
    const Channel channel = openContainerLog(host, namedContainer(context, host, options), options.follow);
    const auto write = logWriter(STDOUT_FILENO);
    QByteArray gathered;
    Output output;
    while (!output.status) {
        output = channel->read(context.stop);
        if (context.json) {
            gathered += output.out;
        } else {
            write(output.out);
        }
    }
    if (context.json) {
        printJson({{"log", QString::fromUtf8(gathered)}});
    }
    return output.status == 0 ? 0 : 1;
}

int containerForward(const Context& context, const OneContainer& options)
{
    const HostSession host = logInAndProbe(context, options.host);
    const Container container = namedContainer(context, host, options);
    if (container.ports.empty()) {
        throw Error(QString("%1 has no ports.").arg(container.name), "Launch it with --port.");
    }
    return Tunnels(context, host.facts, container).serveAsResult(context);
}

} // namespace

void declareContainerCommands(Syntax program)
{
    const Syntax containers = program.group("container", "A host's containers");
    containers.command("list", "List the containers that you launched", containerList);
    containers.command("start", "Start a stopped container", containerStart);
    containers.command("stop", "Interrupt a container's programs and stop it; its files are kept", containerStop);
    containers.command("remove", "Delete a container; its mounted folders and its home volume are kept",
                       containerRemove);
    containers.command(
        "update",
        "Recreate a container from the newer image with the same tag; its mounted folders and its home volume are kept",
        containerUpdate);
    containers.command("logs", "Print the output of a container's main process", containerLogs);
    containers.command("forward", "Forward a container's ports to this computer", containerForward);
}

} // namespace rockyard::cli
