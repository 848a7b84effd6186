#include "core/launch/Planning.h"

#include "core/backends/EngineFlags.h"
#include "core/backends/Scheduler.h"
#include "core/files/SyncedFolders.h"
#include "core/launch/GpuChoice.h"
#include "core/launch/ImageFit.h"
#include "core/launch/Mounts.h"
#include "core/launch/Variables.h"

namespace rockyard {
namespace {

QList<int> distinctPorts(const QList<int>& ports)
{
    QList<int> distinct;
    for (const int port : ports) {
        if (port < 1 || port > 65535) {
            throw Error(tr("%1 is not a port.").arg(port), tr("Give a number from 1 to 65535."));
        }
        if (!distinct.contains(port)) {
            distinct << port;
        }
    }
    return distinct;
}

/// All but the GPUs.
ContainerSpec specifyContainer(const HostFacts& host, const ImageFacts& image, const LaunchOptions& options,
                               Lifetime lifetime)
{
    if (options.hostIpc && options.sharedGigabytes > 0) {
        throw Error(tr("A container has either shared memory of its own or the host's."), tr("Choose one of the two."));
    }
    const LaunchDefaults chosen = options.over(image.launch);
    std::vector<Mount> mounts = options.mounts;
    if (!chosen.workspace.isEmpty()) {
        mounts.insert(mounts.begin(), {chosen.workspace});
    }
    const QString synced = options.sync.value_or(QString());
    if (!synced.isEmpty()) {
        mounts.push_back({syncedCopyOf(synced), image.launch.syncTarget});
    }
    ContainerSpec spec{.image = image,
                       .lifetime = lifetime,
                       .wantsGpus = options.gpus != "none",
                       .mounts = resolveMounts(mounts, host.account.home),
                       .ports = lifetime == Lifetime::Persistent ? distinctPorts(chosen.ports) : QList<int>(),
                       .sharedGigabytes = options.sharedGigabytes,
                       .debug = chosen.debug,
                       .rdma = chosen.rdma,
                       .variables = options.env,
                       .secrets = options.secrets};
    spec.workspace = chosen.workspace.isEmpty() ? QString() : spec.mounts.front().source;
    if (!synced.isEmpty()) {
        spec.syncedCopy = spec.mounts.back().source;
        spec.workFolder = spec.workFolder.isEmpty() ? spec.mounts.back().target : spec.workFolder;
    }
    if (!options.hostIpc && spec.sharedGigabytes == 0) {
        spec.sharedGigabytes = usualSharedGigabytes;
    }
    for (const QString& name : options.env.keys() + options.secrets.keys()) {
        requireVariableName(name);
        if (options.secrets.contains(name)) {
            spec.variables.remove(name);
        } else if (name.endsWith("_VISIBLE_DEVICES")) {
            spec.notes << tr("%1 counts the container's GPUs from 0, not the host's.").arg(name);
        }
    }
    return spec;
}

} // namespace

LaunchPlan planLaunch(const HostFacts& host, const ImageFacts& image, const LaunchOptions& options, Lifetime lifetime,
                      const LiveUse& use)
{
    ContainerSpec spec = specifyContainer(host, image, options, lifetime);
    spec.gpus = selectGpus(host, options.gpus, use);
    spec.gpuCount = static_cast<int>(spec.gpus.size());
    spec.notes = targetWarnings(image, spec.gpus, options.env) + rocmWarnings(image.rocmVersion, host, spec.gpus) +
                 sharingWarnings(spec.gpus, use, host.account) + spec.notes;
    return renderForEngine(host, spec);
}

int gpusToAskFor(const HostFacts& host, const QString& list)
{
    if (list == "none" || freeGpusWanted(list) > 0) {
        return freeGpusWanted(list);
    }
    if (!schedulerOf(host).allocates()) {
        return static_cast<int>(selectGpus(host, list).size());
    }
    if (list == "all" || list == discreteGpus) {
        return std::min(host.cluster.value_or(Cluster()).gpus.all, 1);
    }
    if (list.toInt() <= 0) {
        throw Error(tr("On %1 %2 picks the GPUs, so '%3' can't name them.")
                        .arg(host.hostName, schedulerOf(host).name(), list.left(80)),
                    tr("Give their number, or none."));
    }
    return list.toInt();
}

ContainerSpec specifyForScheduler(const HostFacts& host, const ImageFacts& image, const LaunchOptions& options)
{
    ContainerSpec spec = specifyContainer(host, image, options, Lifetime::Persistent);
    spec.gpuCount = gpusToAskFor(host, options.gpus);
    std::vector<Gpu> kinds;
    for (const QString& target : spec.gpuCount > 0 ? host.buildTargets() : QStringList()) {
        kinds.push_back({.target = target});
    }
    // Of several kinds, the partition may hold just the one that fits.
    if (std::ranges::none_of(kinds, [&image](const Gpu& gpu) { return image.targets.contains(gpu.target); })) {
        spec.notes = targetWarnings(image, kinds, options.env) + spec.notes;
    }
    return spec;
}

} // namespace rockyard
