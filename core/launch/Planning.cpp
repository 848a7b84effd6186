#include "core/launch/Planning.h"

#include "core/backends/EngineFlags.h"
#include "core/backends/Scheduler.h"
#include "core/base/Files.h"
#include "core/base/Quoting.h"
#include "core/files/SyncedFolders.h"
#include "core/launch/GpuChoice.h"
#include "core/launch/ImageFit.h"
#include "core/launch/Mounts.h"
#include "core/launch/Variables.h"
#include "core/recipes/Validation.h"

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

void specifyStart(ContainerSpec& spec, const LaunchDefaults& chosen, const QString& home)
{
    const ImageFacts& image = spec.image;
    requireWorkdir(chosen.workdir);
    if ((chosen.entrypoint || chosen.workdir == workdirOfImage) &&
        ((image.id + image.fingerprint).isEmpty() || !image.settingsAreKnown)) {
        throw Error(tr("The entrypoint and the working folder of %1 are not known here.").arg(image.reference),
                    tr("Pull or copy the image to the host first, or set Working folder (--workdir) and Command "
                       "(--command) yourself."));
    }
    const QString folder = chosen.workdir == workdirOfImage ? image.workdir : expandHome(chosen.workdir, home);
    if (!folder.isEmpty() && (folder != "/" || chosen.workdir == "/")) {
        spec.workFolder = folder;
    }
    spec.startup = {chosen.setup, chosen.command};
    if (!chosen.entrypoint) {
        return;
    }
    spec.startup.entrypoint = image.entrypoint;
    if (!chosen.command.isEmpty()) {
        spec.startup.command = (shellJoin(image.entrypoint) + ' ' + chosen.command).trimmed();
    } else if (!isBareShell(image.entrypoint + image.command)) {
        spec.startup.command = shellJoin(image.entrypoint + image.command);
    }
}

} // namespace

ContainerSpec specifyContainer(const HostFacts& host, const ImageFacts& image, const LaunchOptions& options,
                               Lifetime lifetime, QString copy)
{
    if (options.hostIpc && options.sharedGigabytes > 0) {
        throw Error(tr("A container has either shared memory of its own or the host's."),
                    tr("Under Shared memory, give a size (--shm-size) or use the host's (--host-ipc), but not both."));
    }
    const LaunchDefaults chosen = options.over(image.launch);
    std::vector<Mount> mounts = chosen.mounts;
    if (!chosen.workspace.isEmpty()) {
        mounts.insert(mounts.begin(), {chosen.workspace});
    }
    if (const QString synced = options.sync.value_or(QString()); !synced.isEmpty()) {
        copy = syncedCopyOf(synced);
    }
    if (!copy.isEmpty()) {
        mounts.push_back({copy, image.launch.syncTarget});
    }
    ContainerSpec spec{.image = image,
                       .lifetime = lifetime,
                       .wantsGpus = options.gpus != "none",
                       .mounts = resolveMounts(mounts, host.account.home),
                       .ports = lifetime != Lifetime::OneCommand ? distinctPorts(chosen.ports) : QList<int>(),
                       .sharedGigabytes = chosen.sharedGigabytes,
                       .debug = chosen.debug,
                       .rdma = chosen.rdma,
                       .variables = chosen.env,
                       .secrets = chosen.secrets,
                       .hostNetwork = chosen.hostNetwork,
                       .limits = readLimits(chosen.limits)};
    spec.workspace = chosen.workspace.isEmpty() ? QString() : spec.mounts.front().source;
    specifyStart(spec, chosen, host.account.home);
    if (!copy.isEmpty()) {
        spec.syncedCopy = spec.mounts.back().source;
        // A recipe that syncs nothing asks for the image's folder only for want of a better one.
        const bool yields = chosen.workdir == workdirOfImage && !options.workdir && image.launch.sync.isEmpty() &&
                            spec.startup.command.isEmpty();
        spec.workFolder = spec.workFolder.isEmpty() || yields ? spec.mounts.back().target : spec.workFolder;
    }
    if (!chosen.hostIpc && spec.sharedGigabytes == 0) {
        spec.sharedGigabytes = usualSharedGigabytes;
    }
    for (const QString& name : chosen.env.keys() + chosen.secrets.keys()) {
        requireVariableName(name);
        if (chosen.secrets.contains(name)) {
            spec.variables.remove(name);
        } else if (name.endsWith("_VISIBLE_DEVICES")) {
            spec.notes
                << tr("%1 numbers the container's own GPUs from 0, so the host's GPU numbers don't apply.").arg(name);
        }
    }
    for (const QString& name : options.without) {
        if (LaunchOptions{.without = {name}}.over(image.launch) == image.launch) {
            spec.notes << tr("The image's recipe has no mount, variable, secret or limit '%1' to leave out.").arg(name);
        }
    }
    return spec;
}

LaunchPlan planLaunch(const HostFacts& host, const ImageFacts& image, const LaunchOptions& options, Lifetime lifetime,
                      const LiveUse& use)
{
    ContainerSpec spec = specifyContainer(host, image, options, lifetime);
    spec.gpus = selectGpus(host, options.gpus, use);
    spec.gpuCount = static_cast<int>(spec.gpus.size());
    spec.notes = targetWarnings(image, spec.gpus, spec.variables) + rocmWarnings(image.rocmVersion, host, spec.gpus) +
                 sharingWarnings(spec.gpus, use, host.account) + spec.notes;
    return renderForEngine(host, spec);
}

void requireSomeCommand(const QStringList& given, const LaunchPlan& plan)
{
    if (given.isEmpty() && plan.startup.command.isEmpty()) {
        throw Error(tr("There is no command to run."), tr("Type one under Command, or on the command line after --."));
    }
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
                    tr("Give the number of GPUs that you need, or none."));
    }
    return list.toInt();
}

ContainerSpec specifyForScheduler(const HostFacts& host, const ImageFacts& image, const LaunchOptions& options,
                                  const QString& copy)
{
    ContainerSpec spec = specifyContainer(host, image, options, Lifetime::Persistent, copy);
    spec.gpuCount = gpusToAskFor(host, options.gpus);
    std::vector<Gpu> kinds;
    for (const QString& target : spec.gpuCount > 0 ? host.buildTargets() : QStringList()) {
        kinds.push_back({.target = target});
    }
    // Of several kinds, the partition may hold just the one that fits.
    if (std::ranges::none_of(kinds, [&image](const Gpu& gpu) { return image.targets.contains(gpu.target); })) {
        spec.notes = targetWarnings(image, kinds, spec.variables) + spec.notes;
    }
    return spec;
}

} // namespace rockyard
