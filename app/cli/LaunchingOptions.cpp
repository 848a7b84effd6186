#include "app/cli/LaunchingOptions.h"

#include "app/cli/SharedOptions.h"
#include "core/backends/Scheduler.h"
#include "core/backends/slurm/Srun.h"
#include "core/inventory/Inventory.h"
#include "core/launch/Mounts.h"
#include "core/launch/Profiles.h"

namespace rockyard::cli {
namespace {

void assignInto(QMap<QString, QString>& values, const QStringList& assignments, const QString& form)
{
    for (const QString& assignment : assignments) {
        if (!assignment.contains('=')) {
            throw Error(QString("'%1' has no equals sign.").arg(assignment), QString("Write it as %1.").arg(form));
        }
        values[assignment.section('=', 0, 0)] = assignment.section('=', 1);
    }
}

} // namespace

void LaunchingOptions::declare(Syntax syntax)
{
    declareHost(syntax, host);
    syntax.text("IMAGE", image, "The image; a profile names one too");
    syntax.text("--profile", profile, "Start from these saved settings");
    syntax.text(
        "--gpus", gpus,
        "all (the default), discrete, none, free:N, or indices, PCI addresses or device paths; on Slurm, a number");
    syntax.text("--workspace", workspace, "The host's folder to work in; empty for none");
    syntax.texts("--mount", mounts, "PATH[:TARGET][:ro] of the host; may be repeated").repeated();
    syntax.texts("--env", variables, "NAME=VALUE; may be repeated").repeated();
    syntax.texts("--secret", secrets, "VARIABLE=NAME, with the value from the keychain; may be repeated").repeated();
    syntax.toggle("debug", debug, "Let debuggers and profilers attach");
    syntax.toggle("rdma", rdma, "Pass the RDMA devices and the host's network");
    const Option size =
        syntax.number("--shm-size", sharedGigabytes, "Shared memory in GB; 64 by default").within(1, 65536);
    syntax.flag("--host-ipc", hostIpc, "Use the host's shared memory").excludes(size);
    syntax.flag("--print", print, "Print the engine's command, and run nothing");
    declareSlurmRequest(syntax, slurm);
    std::vector<std::string> runtimes;
    std::ranges::transform(slurmRuntimes(), std::back_inserter(runtimes),
                           [](const SlurmRuntime& each) { return each.name.toStdString(); });
    syntax.text("--runtime", slurm.runtime, "Without it, whichever is found").oneOf(runtimes).under(slurmHeading);
}

void LaunchingOptions::check() const
{
    if (image.isNull() && profile.isEmpty()) {
        refuseUsage("IMAGE or --profile is required");
    }
}

LaunchRequest requestOf(const Context& context, const LaunchingOptions& given)
{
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
    if (given.exportAs.isEmpty()) {
        const Host host = storedHost(context.services, request.host);
        schedulerOf(host).allocationFor(host, given.slurm);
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

} // namespace rockyard::cli
