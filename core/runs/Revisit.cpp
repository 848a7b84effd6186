#include "core/runs/Revisit.h"

#include "core/backends/Scheduler.h"
#include "core/base/Json.h"
#include "core/base/LogFilter.h"
#include "core/base/Scripts.h"
#include "core/files/SyncedFolders.h"
#include "core/images/Images.h"
#include "core/inventory/Inventory.h"
#include "core/jobs/Jobs.h"
#include "core/launch/GpuChoice.h"
#include "core/runs/RunFiles.h"
#include "core/runs/RunPlan.h"
#include "core/runs/Submissions.h"
#include "core/store/Cache.h"

#include <spdlog/spdlog.h>

namespace rockyard {
namespace {

QString secretsKey(const QString& host, const TextMap& secrets)
{
    return "secrets for runs on " + host + jsonText(secrets);
}

QString folderKey(const Job& job)
{
    return "folder for runs on " + job.host + ' ' + job.run.code.value_or(RunCode()).folderId;
}

QString laterContainerName(const Job& job)
{
    return "after-run-" + job.id;
}

bool wereSentBefore(const Folders& folders, const Job& job)
{
    const TextMap& secrets = job.run.options.secrets;
    return secrets.isEmpty() || Cache(folders).find(secretsKey(job.host, secrets));
}

LaunchRequest launchOf(Services& services, const Job& job, const std::stop_token& stop)
{
    const QByteArray stored =
        connectTo(services, job.host, stop)
            ->run({schedulerOf(job).jobScript("runs/settings"), {job.id}}, stop)
            .require(tr("The folder of run %1 is no longer on %2.").arg(job.id, job.host), tr("Submit it again."));
    LaunchRequest request{.host = job.host, .image = job.run.image, .options = job.run.options};
    request.options.env = fromJson<TextMap>(parseJson(stored)).value_or(TextMap());
    request.options.env.insert(job.run.varied);
    request.options.sync = QString();
    return request;
}

ShellTarget shellAfterRun(Services& services, const Job& job, const std::stop_token& stop)
{
    const HostSession host = probeHostOnce(services, job.host, stop);
    LaunchRequest request = launchOf(services, job, stop);
    request.imageId = job.run.imageId;
    LaunchOptions& options = request.options;
    const ContainerSpec spec = specifyRun(host.facts, findImageForNodes(host, request, stop), options, job.run);
    if (job.run.code) {
        const Command restore{hostScript("runs/restore-code"),
                              {job.run.folder, codeFolderOf(host.facts, *job.run.code)}};
        host.connection->run(restore, stop, std::chrono::minutes(30))
            .require(tr("The run's code could not be put back on %1.").arg(job.host),
                     tr("Check the free space there."));
    }
    std::ranges::copy_if(spec.mounts, std::back_inserter(options.mounts),
                         [&job](const Mount& mount) { return isWithin(mount.source, job.run.folder); });
    options.workdir = spec.workFolder;
    options.command = QString();
    options.entrypoint = false;
    options.env["ROCKYARD_OUTPUT"] = outputInContainer;
    if (!wereSentBefore(services.folders, job)) {
        options.secrets.clear();
    }
    if (!schedulerOf(job).allocates()) {
        request.containerName = laterContainerName(job);
        request.sparesOthers = true;
        const std::vector<Container> earlier = listContainers(host, Whose::Ours, stop);
        if (std::ranges::count(earlier, request.containerName, &Container::name) > 0) {
            return {ShellTarget::Kind::Container, job.host, request.containerName};
        }
        // Looking at what it has left should not have to wait for GPUs.
        const LiveUse use = refreshLiveUse(*host.connection, host.facts, {}, stop);
        const auto free = std::ranges::count_if(selectGpus(host.facts, discreteGpus),
                                                [&use](const Gpu& gpu) { return isFreeToPick(gpu, use); });
        const auto count = std::min<qint64>(free, spec.gpuCount);
        options.gpus = count > 0 ? QString("free:%1").arg(count) : "none";
    }
    return {.kind = ShellTarget::Kind::Launch, .host = job.host, .launch = request};
}

} // namespace

RunRequest requestToRunAgain(Services& services, const Job& job, CodeVersion version, const std::stop_token& stop)
{
    if (std::ssize(teamOf(services, job)) < job.run.teamSize) {
        listJobs(services, stop);
    }
    const std::vector<Job> parts = teamOf(services, job);
    if (std::ssize(parts) < job.run.teamSize) {
        throw Error(tr("Run %1 had %2 hosts, and this computer finds it on only %3.")
                        .arg(job.id)
                        .arg(job.run.teamSize)
                        .arg(parts.size()),
                    tr("Add the other hosts, or submit it again."));
    }
    const Job& first = parts.front();
    if (!wereSentBefore(services.folders, first)) {
        throw Error(tr("Run %1 was started from another computer, and used secrets from there.").arg(job.id),
                    tr("Submit it again, and choose the secrets here."));
    }
    RunRequest request{
        .launch = launchOf(services, first, stop), .command = first.run.command, .nodes = first.run.nodes};
    for (const auto& [name, value] : first.run.varied.asKeyValueRange()) {
        request.launch.options.env.remove(name);
        request.each.push_back({name, {value}});
    }
    const QString folder =
        first.run.code && version == CodeVersion::Current && Cache(services.folders).find(folderKey(first))
            ? findSyncedFolder(services.folders, first.run.code->folderId)
            : QString();
    request.launch.options.sync = folder;
    request.launch.imageId = version == CodeVersion::Same ? first.run.imageId : QString();
    for (const Job& part : parts) {
        request.moreHosts << (part.id == first.id ? QStringList() : QStringList{part.host});
        if (part.run.code && folder.isEmpty()) {
            request.frozenCode[part.host] = *part.run.code;
        }
    }
    return request;
}

void noteWhatWasSent(const Folders& folders, const Job& job, bool withFolder)
{
    if (!job.run.options.secrets.isEmpty()) {
        Cache(folders).keep(secretsKey(job.host, job.run.options.secrets), "yes");
    }
    if (withFolder) {
        Cache(folders).keep(folderKey(job), "yes");
    }
}

ShellTarget shellInRun(Services& services, const Job& job, const std::stop_token& stop)
{
    const Job now = refreshJob(services, job, stop);
    if (now.isQueued()) {
        throw Error(tr("Run %1 has not started yet.").arg(job.id), tr("Open the shell once it has its GPUs."));
    }
    if (!now.isRunning()) {
        return shellAfterRun(services, now, stop);
    }
    if (!schedulerOf(now).allocates()) {
        return {ShellTarget::Kind::Container, now.host, runContainerName(now)};
    }
    return {.kind = ShellTarget::Kind::Host,
            .host = now.host,
            .launch = {.image = now.run.image},
            .runner = {"sh", "-c", hostScript("slurm/run-shell"), "sh", now.id}};
}

void requireNoShellIn(Services& services, const std::vector<Job>& jobs, const std::stop_token& stop)
{
    std::map<QString, std::vector<Container>> containers;
    for (const Job& job : jobs) {
        if (job.kind != runKind || schedulerOf(job).allocates()) {
            continue;
        }
        const auto [onHost, isNew] = containers.try_emplace(job.host);
        try {
            if (isNew) {
                onHost->second = listContainers(probeHostOnce(services, job.host, stop), Whose::Ours, stop);
            }
        } catch (const Error& problem) {
            // Deleting outputs must work on a disk so full that the engine is down.
            spdlog::warn("{}", problem.what());
        }
        if (const QString name = laterContainerName(job);
            std::ranges::count(onHost->second, name, &Container::name) > 0) {
            throw Error(
                tr("The container %1 on %2 still has this run's folder, so nothing was deleted.").arg(name, job.host),
                tr("Remove that container first."));
        }
    }
}

Container containerOfRun(const Job& job)
{
    const bool isOnNode = schedulerOf(job).allocates();
    Container container =
        containerOfJob(job.host, isOnNode ? "rockyard-" + job.id : runContainerName(job), job.run.ports);
    container.onHostNetwork = isOnNode || job.run.onHostNetwork;
    container.running = job.isRunning() && !job.isQueued();
    return container;
}

} // namespace rockyard
