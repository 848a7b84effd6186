#include "core/launch/Allocation.h"

#include "core/base/Scripts.h"
#include "core/images/Images.h"
#include "core/inventory/Inventory.h"
#include "core/launch/Mounts.h"
#include "core/launch/Planning.h"
#include "core/launch/SyncedLaunch.h"
#include "core/launch/Variables.h"

namespace rockyard {

ShellRequest Allocation::shell(const QStringList& command, std::optional<TerminalSize> terminal,
                               const std::stop_token& stop) const
{
    const QStringList words{"sh", "-c", hostScript("slurm/srun"),
                            "sh", name, stageVariables(*host.connection, options.env, stop)};
    return {.command = words + plan.srun(name, command, terminal.has_value()), .terminal = terminal};
}

SlurmPlan planAllocation(const HostFacts& host, const ImageFacts& image, const LaunchOptions& options)
{
    return renderForSlurm(host, specifyForScheduler(host, image, options), options.slurm);
}

ImageFacts findImageForNodes(const HostSession& host, const LaunchRequest& request, const std::stop_token& stop)
{
    if (isSquashFile(request.image)) {
        return {request.image};
    }
    return request.imageId.isEmpty() ? inspectImage(host, request.image, stop).value_or(ImageFacts{request.image})
                                     : requireImage(host, request, stop);
}

LaunchOptions withClusterDefaults(const Services& services, const LaunchRequest& request)
{
    const SlurmRequest usual = storedHost(services, request.host).slurmDefaults;
    LaunchOptions options = request.options;
    // The rest of them, the partition too, are sized for builds.
    options.slurm = options.slurm.over({.account = usual.account});
    return options;
}

Allocation prepareAllocation(Services& services, const LaunchRequest& request, bool asRoot, const std::stop_token& stop)
{
    const HostSession host = probeHostOnce(services, request.host, stop);
    const ImageFacts image = findImageForNodes(host, request, stop);
    const LaunchOptions options = withSyncedFolder(services.folders, withClusterDefaults(services, request), image);
    ContainerSpec spec = specifyForScheduler(host.facts, image, options);
    spec.asRoot = asRoot;
    const SlurmPlan plan = renderForSlurm(host.facts, spec, options.slurm);
    checkMounts(*host.connection, plan.launch, stop);
    const QString stem = request.containerName.isEmpty() ? "shell" : request.containerName;
    return {host, plan, options.withVariablesOf(image.launch), "rockyard-" + stem + '-' + randomToken().left(8)};
}

} // namespace rockyard
