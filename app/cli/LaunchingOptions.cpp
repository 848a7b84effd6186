#include "app/cli/LaunchingOptions.h"

#include "core/backends/slurm/Srun.h"
#include "core/files/SyncedFolders.h"
#include "core/launch/Mounts.h"
#include "core/launch/Profiles.h"

namespace rockyard::cli {

void assignInto(QMap<QString, QString>& values, const QStringList& assignments, const QString& form)
{
    for (const QString& assignment : assignments) {
        if (!assignment.contains('=')) {
            throw Error(QString("'%1' has no equals sign.").arg(assignment), QString("Write it as %1.").arg(form));
        }
        values[assignment.section('=', 0, 0)] = assignment.section('=', 1);
    }
}

QStringList runtimeNames()
{
    QStringList names;
    std::ranges::transform(slurmRuntimes(), std::back_inserter(names), &SlurmRuntime::name);
    return names;
}

void LaunchingOptions::checkImage() const
{
    if (image.isNull() && profile.isEmpty()) {
        refuseUsage("IMAGE or --profile is required");
    }
}

LaunchRequest requestOf(const Context& context, const ContainerOptions& given, const QString& host)
{
    const LaunchProfile profile =
        given.profile.isEmpty() ? LaunchProfile{{}, {host}} : findProfile(context.services, host, given.profile);
    LaunchRequest request = profile.request;
    LaunchOptions& options = request.options;
    options.gpus = given.gpus.isNull() ? options.gpus : given.gpus;
    const auto takeIfGiven = [](std::optional<QString>& option, const QString& text) {
        option = text.isNull() ? option : text;
    };
    takeIfGiven(options.workspace, given.workspace);
    takeIfGiven(options.workdir, given.workdir);
    takeIfGiven(options.setup, given.setup);
    takeIfGiven(options.command, given.startCommand);
    options.without << given.without;
    options.hostNetwork = given.hostNetwork ? given.hostNetwork : options.hostNetwork;
    options.entrypoint = given.entrypoint ? given.entrypoint : options.entrypoint;
    assignInto(options.limits, given.limits, "NAME=VALUE");
    if (!given.sync.isNull()) {
        options.sync = given.sync.isEmpty() ? given.sync : requireLocalFolder(given.sync);
    }
    request.agreesToSync = given.yes;
    std::ranges::transform(given.mounts, std::back_inserter(options.mounts), parseMount);
    options.debug = given.debug ? given.debug : options.debug;
    options.rdma = given.rdma ? given.rdma : options.rdma;
    if (given.sharedGigabytes || given.hostIpc) {
        options.sharedGigabytes = given.sharedGigabytes.value_or(0);
        options.hostIpc = given.hostIpc;
    }
    options.slurm = given.slurm.request(given.runtime).over(options.slurm);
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

LaunchRequest requestOf(const Context& context, const LaunchingOptions& given, const QString& host)
{
    LaunchRequest request = requestOf(context, static_cast<const ContainerOptions&>(given), host);
    request.image = given.image.isNull() ? request.image : given.image;
    return request;
}

} // namespace rockyard::cli
