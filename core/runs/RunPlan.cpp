#include "core/runs/RunPlan.h"

#include "core/backends/EngineFlags.h"
#include "core/backends/GpuFlags.h"
#include "core/backends/Scheduler.h"
#include "core/files/FrozenCopy.h"
#include "core/files/SyncedFolders.h"
#include "core/launch/GpuChoice.h"
#include "core/launch/ImageFit.h"
#include "core/launch/SyncedLaunch.h"

#include <QDir>

namespace rockyard {

GpuDemand demandOf(const HostFacts& host, const ImageFacts& image, const QString& list)
{
    const int count = freeGpusWanted(list);
    if (count == 0) {
        const std::vector<Gpu> named = selectGpus(host, list);
        return {named, static_cast<int>(named.size()), list != "all" && list != discreteGpus};
    }
    const std::vector<Gpu> all = selectGpus(host, discreteGpus);
    if (all.empty()) {
        throw Error(tr("%1 lists no GPU, and the run asks for %2.").arg(host.hostName).arg(count),
                    host.hasOnlyWslGpus() ? tr("Under WSL2, choose All under GPUs (--gpus all).")
                                          : tr("Choose another host, or choose None under GPUs (--gpus none)."));
    }
    if (std::ssize(all) < count) {
        throw Error((all.size() == 1 ? tr("%1 has %2 GPU, so a run that asks for %3 would wait for ever.")
                                     : tr("%1 has %2 GPUs, so a run that asks for %3 would wait for ever."))
                        .arg(host.hostName)
                        .arg(all.size())
                        .arg(count),
                    tr("Ask for fewer, or use several hosts."));
    }
    std::vector<Gpu> fitting = all;
    std::erase_if(fitting, [&image](const Gpu& gpu) { return !image.targets.contains(gpu.target); });
    return {std::ssize(fitting) >= count ? fitting : all, count};
}

ContainerSpec specifyRun(const HostFacts& host, const ImageFacts& image, const LaunchOptions& options,
                         const RunRecord& run)
{
    const QString copy = run.code ? run.code->copy : QString();
    ContainerSpec spec = schedulerOf(host).allocates() ? specifyForScheduler(host, image, options, copy)
                                                       : specifyContainer(host, image, options, Lifetime::Run, copy);
    spec.lifetime = Lifetime::Run;
    if (run.code) {
        spec.syncedCopy = spec.mounts.back().source = run.workFolder();
    }
    spec.mounts.push_back({run.outputFolder(), outputInContainer});
    spec.outputFolder = run.outputFolder();
    if (!schedulerOf(host).allocates()) {
        const GpuDemand demand = demandOf(host, image, options.gpus);
        spec.gpus = {demand.among.begin(), demand.among.begin() + demand.count};
        spec.gpuCount = demand.count;
        const QString mask = "ROCR_VISIBLE_DEVICES";
        if (demand.count > 0 && spec.variables.contains(mask) &&
            !flagsOfOneGpu(host, demand.among.front()).filter(mask).isEmpty()) {
            throw Error(tr("On %1, Rockyard uses %2 to keep a run to its own GPUs, so you can't set it.")
                            .arg(host.hostName, mask),
                        tr("Choose the run's GPUs by their numbers, or pick among them with HIP_VISIBLE_DEVICES."));
        }
        spec.notes = targetWarnings(image, demand.among, spec.variables) +
                     rocmWarnings(image.rocmVersion, host, demand.among) + spec.notes;
    }
    return spec;
}

LaunchPlan planRun(const HostFacts& host, const ContainerSpec& spec, const LaunchOptions& options)
{
    return schedulerOf(host).allocates() ? renderForSlurm(host, spec, options.slurm).launch
                                         : renderForEngine(host, spec);
}

RunPreview previewRun(const Folders& folders, const Host& host, const HostFacts& facts, ImageFacts image,
                      const RunRequest& request)
{
    combinationsOf(request);
    const bool allocates = schedulerOf(facts).allocates();
    const bool mustPull = image.id.isEmpty() && !allocates;
    image.id = mustPull ? "unknown" : image.id;
    LaunchOptions options = withSyncedFolder(folders, request.launch.options, image);
    options.hostNetwork = request.moreHosts.isEmpty() ? options.hostNetwork : true;
    RunRecord run{.folder = runFolderOf(host, facts, "ID")};
    if (options.sync) {
        run.code = {.copy = syncedCopyOf(*options.sync)};
    }
    const ContainerSpec spec = specifyRun(facts, image, options, run);
    RunPreview preview{planRun(facts, spec, options)};
    if (mustPull) {
        preview.plan.notes.prepend(tr("%1 does not have %2, so the image is copied or pulled there first. Some flags "
                                      "depend on the image, and are not shown yet.")
                                       .arg(host.name, image.reference));
    }
    const QStringList words = spec.startup.once(request.command);
    preview.command =
        allocates
            ? renderForSlurm(facts, spec, options.slurm).printable(request.command.isEmpty() ? words : request.command)
            : facts.requireEngine().command + QStringList{"run", "--rm"} + preview.plan.arguments() +
                  QStringList{"--entrypoint=", image.reference} + words;
    return preview;
}

QString runFolderOf(const Host& host, const HostFacts& facts, const QString& jobId)
{
    const QString root = host.jobFolder.isEmpty() ? "~/rockyard" : host.jobFolder;
    return QDir::cleanPath(expandHome(root, facts.account.home) + "/runs/" + jobId);
}

QString codeFolderOf(const HostFacts& host, const RunCode& code)
{
    static const QRegularExpression form(R"(\A\w[\w-]*\z)");
    if (!code.id.contains(form)) {
        throw Error(tr("The record of the run's code is damaged."), tr("Run it with the folder as it is now."));
    }
    return expandHome(sourcesFolder, host.account.home) + "/runs/" + code.id;
}

} // namespace rockyard
